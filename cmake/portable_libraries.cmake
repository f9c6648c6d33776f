# The header-only libraries, for a cross-compiler. They lie among the host's own headers, which must
# stay out of sight, so each is linked into a folder that holds nothing else.

set(headers "${PROJECT_BINARY_DIR}/headers")
file(MAKE_DIRECTORY "${headers}")

function(header_only_library target folder)
  cmake_path(GET folder FILENAME name)
  file(CREATE_LINK "${PLIANT_HOST_HEADERS}/${folder}" "${headers}/${name}" SYMBOLIC)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE "${headers}")
endfunction()

header_only_library(pliant_uses_eigen eigen3/Eigen)
header_only_library(pliant_uses_json nlohmann)
header_only_library(httplib httplib.h)
target_compile_definitions(httplib INTERFACE ${httplib_settings})
header_only_library(pliant_uses_highway hwy)
include(${CMAKE_CURRENT_LIST_DIR}/highway.cmake)

add_library(Threads::Threads INTERFACE IMPORTED GLOBAL)
