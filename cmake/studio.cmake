# The target studio_site: the folder build/share/pliant/studio, which `pliant play` serves.

set(studio_site "${PROJECT_BINARY_DIR}/share/pliant/studio")

file(GLOB studio_entries CONFIGURE_DEPENDS "${web_source}/studio/*.*")
file(GLOB_RECURSE studio_sources CONFIGURE_DEPENDS
  "${web_source}/studio/src/*" "${web_source}/studio/public/*" "${web_source}/player/src/*"
  "${web_source}/ui/src/*" "${web_source}/video/src/*")
add_custom_command(
  OUTPUT "${studio_site}/index.html"
  COMMAND ${CMAKE_COMMAND} -E env "PLIANT_BUILD=${PROJECT_BINARY_DIR}" npm run --silent studio
  DEPENDS "${installed}" ${studio_entries} ${studio_sources} "${web_output}/pliant-player.wasm"
  WORKING_DIRECTORY "${web_source}"
  COMMENT "Bundling the studio"
  VERBATIM)
add_custom_target(studio_site ALL DEPENDS "${studio_site}/index.html")
add_dependencies(studio_site web_files)
