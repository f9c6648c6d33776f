# The libraries that Pliant leans on.

find_package(hwy CONFIG REQUIRED)
add_library(highway INTERFACE)
target_link_libraries(highway INTERFACE hwy::hwy)
# One target for each vector width; the rest only lengthen the build.
set(unused_targets
    "HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2")
target_compile_definitions(highway INTERFACE "HWY_DISABLED_TARGETS=(${unused_targets})")

find_package(Eigen3 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(Threads REQUIRED)

find_package(CLI11 CONFIG REQUIRED)
find_package(GIF REQUIRED)
find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)

# libwebp ships no CMake package.
find_library(WEBP_LIBRARY webp REQUIRED)
find_library(WEBP_DEMUX_LIBRARY webpdemux REQUIRED)
add_library(webp INTERFACE)
target_link_libraries(webp INTERFACE ${WEBP_DEMUX_LIBRARY} ${WEBP_LIBRARY})
