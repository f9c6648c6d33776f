find_package(benchmark CONFIG REQUIRED)

file(GLOB files CONFIGURE_DEPENDS *.cpp)
if(files)
  add_executable(benchmarks ${files})
  target_link_libraries(benchmarks
    PRIVATE pliant_raster pliant_rigger pliant_io highway benchmark::benchmark_main)
endif()
