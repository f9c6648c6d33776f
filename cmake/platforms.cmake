# The target platforms: the player's library, the relay and the app for each system, in
# build/share/pliant/platforms/PLATFORM, with their licence notices.

set(shipped "${PROJECT_BINARY_DIR}/share/pliant/platforms")

write_licences("${shipped}")

# What starts the relay in an exported package. Windows wants its own line ends.
set(package "${PROJECT_BINARY_DIR}/share/pliant/package")
foreach(file IN ITEMS README.txt start-windows.bat)
  configure_file(relay/package/${file} "${package}/${file}" @ONLY NEWLINE_STYLE CRLF)
endforeach()
foreach(file IN ITEMS start-linux.sh start-macos.command)
  configure_file(relay/package/${file} "${package}/${file}" COPYONLY)
endforeach()

add_custom_target(platforms ALL)
set(previous)
foreach(platform IN ITEMS windows-x64 linux-x64 macos-arm64 macos-x64)
  set(platform_build "${PROJECT_BINARY_DIR}/platforms/${platform}")
  add_custom_command(
    OUTPUT "${platform_build}/configured"
    COMMAND ${CMAKE_COMMAND} --preset platform -B "${platform_build}" --log-level=WARNING
            -DPLIANT_PLATFORM=${platform} "-DPLIANT_PLATFORM_OUTPUT=${shipped}/${platform}"
    COMMAND ${CMAKE_COMMAND} -E touch "${platform_build}/configured"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMENT "Building for ${platform} (a minute or two on a new machine)"
    VERBATIM)
  # That build knows best whether it is up to date, so it is always asked.
  add_custom_target(platform_${platform}
    COMMAND ${CMAKE_COMMAND} --build "${platform_build}" -- --quiet
    DEPENDS "${platform_build}/configured"
    COMMENT "Updating the build for ${platform}"
    VERBATIM)
  add_dependencies(platforms platform_${platform})
  # One after another, since each uses every core.
  if(previous)
    add_dependencies(platform_${platform} ${previous})
  endif()
  set(previous platform_${platform})
endforeach()
