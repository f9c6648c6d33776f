# The libraries that Pliant leans on.

# With the usual backlog of 5, some of a dozen pages that connect at once would wait a second.
set(httplib_settings CPPHTTPLIB_LISTEN_BACKLOG=128)

set(PLIANT_HAS_HIGHWAY ON)

if(CMAKE_CROSSCOMPILING)
  include(${CMAKE_CURRENT_LIST_DIR}/portable_libraries.cmake)
  return()
endif()

find_package(hwy CONFIG REQUIRED)
add_library(pliant_uses_highway INTERFACE)
# With its library, through which tests choose a width.
target_link_libraries(pliant_uses_highway INTERFACE hwy::hwy)
include(${CMAKE_CURRENT_LIST_DIR}/highway.cmake)

find_package(Eigen3 CONFIG REQUIRED)
add_library(pliant_uses_eigen ALIAS Eigen3::Eigen)
find_package(nlohmann_json CONFIG REQUIRED)
add_library(pliant_uses_json ALIAS nlohmann_json::nlohmann_json)
find_package(Threads REQUIRED)

find_package(CLI11 CONFIG REQUIRED)
find_package(CURL REQUIRED)
find_package(GIF REQUIRED)
find_package(JPEG REQUIRED)
find_package(libzip CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(ZLIB REQUIRED)

# The C library's iconv knows Shift-JIS and GBK only where their modules are installed.
find_library(ICONV_LIBRARY iconv REQUIRED)

# ONNX Runtime is loaded only when it is needed, from the same folders as the linked libraries.
find_path(ONNX_RUNTIME_FOLDER onnxruntime_cxx_api.h
          PATH_SUFFIXES onnxruntime onnxruntime/core/session REQUIRED)
add_library(onnx_runtime INTERFACE)
target_include_directories(onnx_runtime SYSTEM INTERFACE ${ONNX_RUNTIME_FOLDER})
target_compile_definitions(onnx_runtime INTERFACE PLIANT_ONNX_RUNTIME="libonnxruntime.so")
target_link_libraries(onnx_runtime INTERFACE ${CMAKE_DL_LIBS})

# cpp-httplib's CMake package would link OpenSSL, which a local server has no use for.
find_path(HTTPLIB_FOLDER httplib.h REQUIRED)
add_library(httplib INTERFACE)
target_include_directories(httplib SYSTEM INTERFACE ${HTTPLIB_FOLDER})
target_link_libraries(httplib INTERFACE Threads::Threads)
target_compile_definitions(httplib INTERFACE ${httplib_settings})

# libwebp ships no CMake package.
find_library(WEBP_LIBRARY webp REQUIRED)
find_library(WEBP_DEMUX_LIBRARY webpdemux REQUIRED)
add_library(webp INTERFACE)
target_link_libraries(webp INTERFACE ${WEBP_DEMUX_LIBRARY} ${WEBP_LIBRARY})

# CLI11 is slow to compile, so its functions are compiled once and not in every command's file.
set(cli11_headers App Argv Config Encoding ExtraValidators Formatter Option Split StringTools
    TypeTools Validators)
list(TRANSFORM cli11_headers REPLACE ".+" "#include <CLI/impl/\\0_inl.hpp>\n")
string(JOIN "" cli11_source "#include <CLI/CLI.hpp>\n" ${cli11_headers})
file(CONFIGURE OUTPUT cli11.cpp CONTENT "${cli11_source}")
add_library(cli11 STATIC "${CMAKE_CURRENT_BINARY_DIR}/cli11.cpp")
target_compile_definitions(cli11 PUBLIC CLI11_COMPILE)
target_compile_options(cli11 PRIVATE -O1)
target_link_libraries(cli11 PUBLIC CLI11::CLI11)
