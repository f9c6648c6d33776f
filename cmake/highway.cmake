# Which vector widths the target pliant_uses_highway compiles for. Choosing among them at run time
# takes src/support/highway_targets.cpp, which knows only x86-64 and needs a recent compiler.

if(LINUX AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND NOT CMAKE_CROSSCOMPILING AND
   ((CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12) OR
    (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 19)))
  # One target for each vector width; the rest only lengthen the build.
  set(unused_targets "HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2")
  target_compile_definitions(pliant_uses_highway INTERFACE
    "HWY_DISABLED_TARGETS=(${unused_targets})" PLIANT_CHOOSES_WIDTH)
else()
  target_compile_definitions(pliant_uses_highway INTERFACE HWY_COMPILE_ONLY_STATIC)
endif()
