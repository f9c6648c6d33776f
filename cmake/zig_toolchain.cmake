# Cross-compiles for PLIANT_PLATFORM with zig, which brings its own C and C++ libraries.

set(windows-x64 Windows AMD64 x86_64-windows-gnu)
set(macos-arm64 Darwin arm64 aarch64-macos.11.0)
set(macos-x64 Darwin x86_64 x86_64-macos.10.15)
set(linux-x64 Linux x86_64 x86_64-linux-gnu.2.31)

list(GET ${PLIANT_PLATFORM} 0 CMAKE_SYSTEM_NAME)
list(GET ${PLIANT_PLATFORM} 1 CMAKE_SYSTEM_PROCESSOR)
list(GET ${PLIANT_PLATFORM} 2 zig_target)
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES PLIANT_PLATFORM)

# The command is one word, or ccache would take "c++" for a second source file.
set(CMAKE_CXX_COMPILER "${CMAKE_CURRENT_LIST_DIR}/../tools/zig-c++.sh")
set(CMAKE_AR "$ENV{ZIG_AR}")
set(CMAKE_RANLIB "$ENV{ZIG_RANLIB}")
set(CMAKE_INSTALL_NAME_TOOL llvm-install-name-tool)

# zig builds those libraries anew for each mode: with or without optimisation, and with or without
# symbols. So all that it links has the same two flags, and CMake's probes link nothing.
set(CMAKE_CXX_FLAGS_INIT "-target ${zig_target} -O3 -s -ffunction-sections -fdata-sections")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
