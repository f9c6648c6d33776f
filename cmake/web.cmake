# Builds the browser's side into build/web, and from it the library web_files, which carries the
# viewer inside the program.

set(web_source "${PROJECT_SOURCE_DIR}/web")
set(web_output "${PROJECT_BINARY_DIR}/web")

set(installed "${web_source}/node_modules/.package-lock.json")
add_custom_command(
  OUTPUT "${installed}"
  COMMAND npm ci --prefer-offline --loglevel=error
  DEPENDS "${web_source}/package-lock.json"
  WORKING_DIRECTORY "${web_source}"
  COMMENT "Installing node modules"
  VERBATIM)
add_custom_target(node_modules DEPENDS "${installed}")

include(${CMAKE_CURRENT_LIST_DIR}/licences.cmake)
wasm_notices(notices)
file(GENERATE OUTPUT "${web_output}/LICENCES.txt" CONTENT "${notices}")

file(GLOB_RECURSE scripts CONFIGURE_DEPENDS
  "${web_source}/player/*" "${web_source}/ui/src/*" "${web_source}/viewer/*")
add_custom_command(
  OUTPUT "${web_output}/viewer.html" "${web_output}/pliant-player.js"
  COMMAND node build.ts "${web_output}"
  DEPENDS "${installed}" ${scripts} "${web_source}/build.ts" "${web_output}/LICENCES.txt"
  WORKING_DIRECTORY "${web_source}"
  COMMENT "Bundling the web player and viewer"
  VERBATIM)

# The native libraries stand for every source and header that the wasm player is made from.
set(wasm_build "${PROJECT_BINARY_DIR}/wasm")
add_custom_command(
  OUTPUT "${web_output}/pliant-player.wasm" "${web_output}/pliant-voice.wasm"
  COMMAND ${CMAKE_COMMAND} --preset wasm -B "${wasm_build}" --log-level=WARNING
  COMMAND ${CMAKE_COMMAND} --build "${wasm_build}" --target pliant_player pliant_voice_module
          -- --quiet
  COMMAND ${CMAKE_COMMAND} -E copy "${wasm_build}/pliant-player.wasm"
          "${wasm_build}/pliant-voice.wasm" "${web_output}/"
  DEPENDS pliant_runtime pliant_voice pliant_capi "${PROJECT_SOURCE_DIR}/cmake/player.cmake"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Building the player for wasm (a few minutes on a new machine)"
  VERBATIM)

add_library(web_files STATIC)
add_dependencies(web_files node_modules)
embed_file(web_files viewer_html "${web_output}/viewer.html")
embed_file(web_files player_wasm "${web_output}/pliant-player.wasm")
