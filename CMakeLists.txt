cmake_minimum_required(VERSION 3.25...3.28)
project(Pliant VERSION 0.1.0 LANGUAGES CXX)

# By itself, this builds libraries for a game or a tool, with any compiler: see docs/embedding.md.
option(PLIANT_AUTHORING "Also pliant::authoring, which needs Eigen and nlohmann-json" OFF)
option(PLIANT_INSTALL "Make install rules" ${PROJECT_IS_TOP_LEVEL})
# The presets turn this on.
option(PLIANT_EVERYTHING "Also the program, its pages and the tests; this needs ./dev" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Fused multiply-adds round differently, and a pose must have the same bits on every machine.
if(MSVC)
  add_compile_options(/fp:precise /utf-8)
else()
  add_compile_options(-ffp-contract=off)
endif()

if(PLIANT_EVERYTHING)
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
  include(cmake/libraries.cmake)
else()
  include(cmake/standalone.cmake)
endif()
include(cmake/rooms.cmake)

add_subdirectory(src)

if(SKBUILD)
  install(TARGETS pliant_player pliant_authoring_library LIBRARY DESTINATION pliant
          RUNTIME DESTINATION pliant ARCHIVE EXCLUDE_FROM_ALL)
  install(FILES ${PLIANT_WHEEL_NOTICES} DESTINATION pliant)
elseif(PLIANT_EVERYTHING AND CMAKE_CROSSCOMPILING)
  return()
elseif(PLIANT_INSTALL)
  include(cmake/install.cmake)
endif()

if(PLIANT_EVERYTHING)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
  add_subdirectory(examples)
endif()
