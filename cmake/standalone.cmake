# What the libraries lean on when they are built without ./dev. It is all headers, and for the
# runtime none is required.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_UNITY_BUILD ON)

# A project that has the library already gives its headers. Else they are looked for, also where
# Python's packages put them.
function(find_headers name target header)
  if(TARGET ${target})
    set(folders "$<TARGET_PROPERTY:${target},INTERFACE_INCLUDE_DIRECTORIES>")
  else()
    string(TOUPPER "PLIANT_${name}_HEADERS" variable)
    find_path(${variable} ${header} PATH_SUFFIXES ${ARGN} DOC "The folder that holds ${header}")
    if(NOT ${variable})
      message(FATAL_ERROR "Pliant's authoring library needs ${name}; install it, or set ${variable}")
    endif()
    set(folders "${${variable}}")
  endif()
  add_library(pliant_uses_${name} INTERFACE)
  target_include_directories(pliant_uses_${name} SYSTEM INTERFACE ${folders})
endfunction()

find_package(Threads REQUIRED)

if(PLIANT_AUTHORING)
  find_headers(eigen Eigen3::Eigen Eigen/Core eigen3 cmeel.prefix/include/eigen3)
  find_headers(json nlohmann_json::nlohmann_json nlohmann/json.hpp nlohmann_json/include)
endif()

if(NOT TARGET hwy)
  find_package(hwy 1.4 CONFIG QUIET)
endif()
add_library(pliant_uses_highway INTERFACE)
foreach(target IN ITEMS hwy hwy::hwy)
  if(TARGET ${target})
    set(PLIANT_HAS_HIGHWAY ON)
    target_include_directories(pliant_uses_highway SYSTEM INTERFACE
      "$<TARGET_PROPERTY:${target},INTERFACE_INCLUDE_DIRECTORIES>")
  endif()
endforeach()
if(PLIANT_HAS_HIGHWAY)
  include(${CMAKE_CURRENT_LIST_DIR}/highway.cmake)
else()
  message(STATUS "Pliant: Highway 1.4 was not found; the runtime gives the same poses, more slowly")
  target_compile_definitions(pliant_uses_highway INTERFACE PLIANT_WITHOUT_HIGHWAY)
endif()
