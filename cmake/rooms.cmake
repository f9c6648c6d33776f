# A unity build compiles each folder as one file, and several times faster. So private names must be
# unique within a folder. A file that Highway includes once for each vector target stays on its own.
function(group_by_folder)
  foreach(file IN LISTS ARGN)
    cmake_path(GET file PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    file(STRINGS "${file}" includes_itself REGEX "hwy/foreach_target.h")
    if(NOT includes_itself)
      set_source_files_properties("${file}" PROPERTIES UNITY_GROUP "${group}")
    endif()
  endforeach()
endfunction()

# pliant_room(NAME [USES room...] [LINKS library...] [NATIVE_ONLY path...] [WITHOUT path...])
#
# Makes the folder src/NAME the library pliant_NAME. Its files may include only their own folder and
# the rooms named in USES; anything else stops the build. A room must be declared after those that
# it uses, so the rooms can form no cycle.
#
# A room's folder `browser` is built only for wasm. Its folder `native`, and the files and folders in
# NATIVE_ONLY, are built only for the rest. Those in WITHOUT are not built.
function(pliant_room name)
  cmake_parse_arguments(PARSE_ARGV 1 room "" "" "USES;LINKS;NATIVE_ONLY;WITHOUT")
  set(folder "${PROJECT_SOURCE_DIR}/src/${name}")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.hpp")
  if(EMSCRIPTEN)
    string(JOIN "|" left_out native ${room_NATIVE_ONLY})
  else()
    set(left_out browser)
  endif()
  string(JOIN "|" left_out ${left_out} ${room_WITHOUT})
  list(FILTER files EXCLUDE REGEX "/src/${name}/(${left_out})[/.]")
  list(TRANSFORM room_USES PREPEND pliant_ OUTPUT_VARIABLE used_targets)
  foreach(used IN LISTS used_targets)
    if(NOT TARGET ${used})
      message(FATAL_ERROR "src/${name} uses ${used}, which is not declared above it")
    endif()
  endforeach()

  set(checker "${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake")
  set(checked "${CMAKE_CURRENT_BINARY_DIR}/${name}.includes-checked")
  string(JOIN "|" allowed ${name} ${room_USES})
  add_custom_command(
    OUTPUT "${checked}"
    COMMAND ${CMAKE_COMMAND} "-DFOLDER=${folder}" "-DALLOWED=${allowed}" -P "${checker}"
    COMMAND ${CMAKE_COMMAND} -E touch "${checked}"
    DEPENDS ${files} "${checker}"
    COMMENT "Checking the includes of src/${name}"
    VERBATIM)

  add_library(pliant_${name} STATIC ${files} "${checked}")
  set_target_properties(pliant_${name} PROPERTIES LINKER_LANGUAGE CXX UNITY_BUILD_MODE GROUP)
  group_by_folder(${files})
  # An installed room needs neither the private headers nor those that it was compiled with.
  target_include_directories(pliant_${name} PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>")
  list(TRANSFORM room_LINKS REPLACE ".+" "$<BUILD_INTERFACE:\\0>")
  target_link_libraries(pliant_${name} PUBLIC ${used_targets} PRIVATE ${room_LINKS})
endfunction()
