# The libraries, their headers and the package Pliant for find_package; and, if it is built, the
# program with all that it needs. No installed file names the place that it lies in.

include(CMakePackageConfigHelpers)

set(libraries player public_runtime runtime voice support)
if(TARGET pliant::authoring)
  list(APPEND libraries public_authoring character geometry pixels)
endif()
list(TRANSFORM libraries PREPEND pliant_)
install(TARGETS ${libraries} EXPORT PliantTargets INCLUDES DESTINATION include
        ARCHIVE DESTINATION lib LIBRARY DESTINATION lib RUNTIME DESTINATION bin)
install(DIRECTORY include/pliant DESTINATION include)
install(FILES LICENSE DESTINATION share/doc/pliant)

install(EXPORT PliantTargets NAMESPACE pliant:: DESTINATION lib/cmake/Pliant)
file(CONFIGURE OUTPUT PliantConfig.cmake @ONLY CONTENT [[
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/PliantTargets.cmake")
]])
write_basic_package_version_file(PliantConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${PROJECT_BINARY_DIR}/PliantConfig.cmake"
              "${PROJECT_BINARY_DIR}/PliantConfigVersion.cmake" DESTINATION lib/cmake/Pliant)

if(NOT PLIANT_EVERYTHING)
  return()
endif()

install(DIRECTORY "${PROJECT_BINARY_DIR}/share/pliant" DESTINATION share USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs examples DESTINATION share/doc/pliant PATTERN __pycache__ EXCLUDE)
install(FILES README.md DESTINATION share/doc/pliant)
install(PROGRAMS $<TARGET_FILE:pliant> DESTINATION bin)
install(CODE "set(source [[${PROJECT_SOURCE_DIR}]])")
install(SCRIPT "${CMAKE_CURRENT_LIST_DIR}/install_program.cmake")
