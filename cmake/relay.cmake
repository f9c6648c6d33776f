# The target pliant_relay_program: the studio's server alone, as a small program that needs nothing
# installed. It goes into what `pliant export --to web` writes.

set(folder "${PROJECT_SOURCE_DIR}/src")
file(GLOB files CONFIGURE_DEPENDS "${folder}/relay/*.cpp")
if(CMAKE_CROSSCOMPILING)
  # Only these folders of the room `server` are portable.
  file(GLOB server_files CONFIGURE_DEPENDS "${folder}/server/*.cpp" "${folder}/server/live/*.cpp")
  list(APPEND files ${server_files})
endif()

add_executable(pliant_relay_program ${files})
set_target_properties(pliant_relay_program PROPERTIES OUTPUT_NAME pliant-relay UNITY_BUILD_MODE GROUP)
group_by_folder(${files})
target_include_directories(pliant_relay_program PRIVATE "${PROJECT_SOURCE_DIR}/include" "${folder}")
target_compile_options(pliant_relay_program PRIVATE -O1)
target_link_libraries(pliant_relay_program PRIVATE httplib nlohmann_json::nlohmann_json)

if(NOT CMAKE_CROSSCOMPILING)
  # Declared only so that the linter knows how to read it.
  set_target_properties(pliant_relay_program PROPERTIES EXCLUDE_FROM_ALL ON)
  target_link_libraries(pliant_relay_program PRIVATE pliant_server)
  return()
endif()

if(WIN32)
  target_link_libraries(pliant_relay_program PRIVATE shell32 ws2_32)
endif()

set_target_properties(pliant_relay_program pliant_player PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "${PLIANT_PLATFORM_OUTPUT}"
  LIBRARY_OUTPUT_DIRECTORY "${PLIANT_PLATFORM_OUTPUT}"
  SKIP_BUILD_RPATH ON)

# Nothing ships the editor's server for these systems, but `./dev test` checks that it could.
file(GLOB editor_files CONFIGURE_DEPENDS "${folder}/server/editor/*.cpp")
add_library(portable_editor_server OBJECT EXCLUDE_FROM_ALL ${editor_files})
target_include_directories(portable_editor_server PRIVATE "${PROJECT_SOURCE_DIR}/include" "${folder}")
target_compile_options(portable_editor_server PRIVATE -O0)
target_link_libraries(portable_editor_server PRIVATE nlohmann_json::nlohmann_json)
