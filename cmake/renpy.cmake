# Copies the Python packages to build/share/pliant/renpy, where `export --to renpy` finds them.

set(plugin_source "${PROJECT_SOURCE_DIR}/python")
set(plugin_output "${PROJECT_BINARY_DIR}/share/pliant/renpy")
file(GLOB_RECURSE plugin_files CONFIGURE_DEPENDS "${plugin_source}/*.py" "${plugin_source}/*.rpy")
file(GLOB packages CONFIGURE_DEPENDS "${plugin_source}/*/__init__.py")

set(copy_packages)
foreach(package IN LISTS packages)
  cmake_path(GET package PARENT_PATH folder)
  cmake_path(GET folder FILENAME name)
  list(APPEND copy_packages COMMAND ${CMAKE_COMMAND} -E copy_directory "${folder}" "${plugin_output}/${name}")
endforeach()

add_custom_command(
  OUTPUT "${plugin_output}/pliant/__init__.py"
  COMMAND ${CMAKE_COMMAND} -E rm -rf "${plugin_output}"
  ${copy_packages}
  COMMAND ${CMAKE_COMMAND} -E rm -rf "${plugin_output}/pliant/authoring"  # no game has Pillow
  DEPENDS ${plugin_files}
  COMMENT "Copying the Ren'Py plugin"
  VERBATIM)
add_custom_target(renpy_plugin DEPENDS "${plugin_output}/pliant/__init__.py")
add_dependencies(pliant renpy_plugin)
