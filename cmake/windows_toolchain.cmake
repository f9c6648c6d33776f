# Cross-compiles for 64-bit Windows with zig, which brings its own C and C++ libraries.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_CXX_COMPILER zig c++ -target x86_64-windows-gnu)
set(CMAKE_AR "$ENV{ZIG_AR}")
set(CMAKE_RANLIB "$ENV{ZIG_RANLIB}")

# CMake's probes would make zig build those libraries a second time, for debugging.
set(CMAKE_CXX_FLAGS_INIT -O3)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
