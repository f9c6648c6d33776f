find_package(benchmark CONFIG REQUIRED)

file(GLOB files CONFIGURE_DEPENDS *.cpp)
add_executable(benchmarks ${files})
target_compile_definitions(benchmarks PRIVATE PLIANT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(benchmarks
  PRIVATE pliant_edit pliant_raster pliant_rigger pliant_io pliant_server benchmark::benchmark_main)
