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

# Tries the room `system` on whichever system it is built for. tests/e2e/test_system.py runs it.
file(GLOB check_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tests/system/*.cpp")
add_executable(system_check ${check_files})
target_include_directories(system_check PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_compile_options(system_check PRIVATE -O1)
target_link_libraries(system_check PRIVATE pliant_system)
set_target_properties(system_check PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")

if(NOT CMAKE_CROSSCOMPILING)
  # Declared only so that the linter knows how to read them.
  set_target_properties(pliant_relay_program pliant_app_program PROPERTIES EXCLUDE_FROM_ALL ON)
  return()
endif()

add_library(pliant_server OBJECT)
add_server_sources(pliant_server server server/live)
add_server_sources(pliant_app_program server/editor)
target_link_libraries(pliant_server PUBLIC pliant_system)

if(WIN32)
  # Every program that uses the room gets the manifest. zig would first build a compiler for it.
  set(resources "${CMAKE_CURRENT_BINARY_DIR}/windows.res")
  add_custom_command(
    OUTPUT "${resources}"
    COMMAND llvm-rc -no-preprocess -FO "${resources}" -- "${folder}/system/windows.rc"
    DEPENDS "${folder}/system/windows.rc" "${folder}/system/windows.manifest"
    VERBATIM)
  add_custom_target(windows_resources DEPENDS "${resources}")
  add_dependencies(pliant_system windows_resources)
  target_link_libraries(pliant_system PUBLIC shell32 ws2_32)
  target_link_options(pliant_system INTERFACE "${resources}")
  set_property(TARGET pliant_system PROPERTY INTERFACE_LINK_DEPENDS "${resources}")
endif()

set_target_properties(pliant_relay_program pliant_app_program pliant_player PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PLIANT_PLATFORM_OUTPUT}"
  LIBRARY_OUTPUT_DIRECTORY "${PLIANT_PLATFORM_OUTPUT}"
  SKIP_BUILD_RPATH ON)
