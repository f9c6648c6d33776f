# The target editor_site: the folder build/share/pliant/editor, which `pliant edit` serves.

set(editor_site "${PROJECT_BINARY_DIR}/share/pliant/editor")
set(editor_modules "${wasm_build}/pliant-editor.wasm"
  "${wasm_build}/pliant-workshop.js" "${wasm_build}/pliant-workshop.wasm")

# The wasm build knows best whether it is up to date, so it is always asked.
add_custom_target(editor_modules
  COMMAND ${CMAKE_COMMAND} --build "${wasm_build}"
          --target pliant_editor_module pliant_workshop_module -- --quiet
  BYPRODUCTS ${editor_modules}
  COMMENT "Building the editor for wasm (several minutes on a new machine)"
  VERBATIM)
add_dependencies(editor_modules web_files)  # which configures it, and must not run beside this

file(GLOB_RECURSE editor_sources CONFIGURE_DEPENDS
  "${web_source}/editor/src/*" "${web_source}/editor/public/*" "${web_source}/player/src/*"
  "${web_source}/ui/src/*" "${web_source}/video/src/*")
add_custom_command(
  OUTPUT "${editor_site}/index.html"
  COMMAND ${CMAKE_COMMAND} -E env "PLIANT_BUILD=${PROJECT_BINARY_DIR}" npm run --silent editor
  DEPENDS "${installed}" ${editor_modules} ${editor_sources} "${web_source}/editor/index.html"
          "${web_source}/editor/vite.config.ts" "${PROJECT_SOURCE_DIR}/models/planner.onnx"
          "${web_output}/viewer.html" "${web_output}/pliant-player.wasm"
  WORKING_DIRECTORY "${web_source}"
  COMMENT "Bundling the editor"
  VERBATIM)
add_custom_target(editor_site ALL DEPENDS "${editor_site}/index.html")
add_dependencies(editor_site editor_modules node_modules)
