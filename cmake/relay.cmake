# The two small programs, which need nothing installed. pliant_relay_program is the studio's server
# alone, for what `pliant export --to web` writes. pliant_app_program also keeps the editor's files,
# for the zips of `./dev package`.

set(folder "${PROJECT_SOURCE_DIR}/src")

function(add_server_sources target)
  list(TRANSFORM ARGN PREPEND "${folder}/")
  list(TRANSFORM ARGN APPEND "/*.cpp")
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  target_sources(${target} PRIVATE ${files})
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  group_by_folder(${files})
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/include" "${folder}")
  target_compile_options(${target} PRIVATE -O1)
  target_link_libraries(${target} PRIVATE httplib pliant_uses_json)
endfunction()

foreach(name IN ITEMS relay app)
  add_executable(pliant_${name}_program)
  add_server_sources(pliant_${name}_program ${name})
  set_target_properties(pliant_${name}_program PROPERTIES OUTPUT_NAME pliant-${name})
  target_link_libraries(pliant_${name}_program PRIVATE pliant_server)
endforeach()

if(NOT CMAKE_CROSSCOMPILING)
  # Declared only so that the linter knows how to read them.
  set_target_properties(pliant_relay_program pliant_app_program PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

add_library(pliant_server OBJECT)
add_server_sources(pliant_server server server/live)
add_server_sources(pliant_app_program server/editor)
if(WIN32)
  target_link_libraries(pliant_server PUBLIC shell32 ws2_32)
endif()

set_target_properties(pliant_relay_program pliant_app_program pliant_player PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PLIANT_PLATFORM_OUTPUT}"
  LIBRARY_OUTPUT_DIRECTORY "${PLIANT_PLATFORM_OUTPUT}"
  SKIP_BUILD_RPATH ON)
