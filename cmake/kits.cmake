# The target kits: what the editor's exports bring along, as zips in build/share/pliant/kits.

# The other systems' builds are always asked whether they are up to date, and so is this.
add_custom_target(kits ALL
  COMMAND node site/kits.ts "${PROJECT_BINARY_DIR}/share/pliant"
  WORKING_DIRECTORY "${web_source}"
  COMMENT "Updating the kits of the editor's exports"
  VERBATIM)
add_dependencies(kits platforms renpy_plugin studio_site)
