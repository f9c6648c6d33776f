# The libraries that other projects link. They show only the public headers, whatever rooms they
# are made of.

function(public_library name)
  add_library(pliant_public_${name} INTERFACE)
  add_library(pliant::${name} ALIAS pliant_public_${name})
  set_target_properties(pliant_public_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(pliant_public_${name}
    INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
  target_compile_features(pliant_public_${name} INTERFACE cxx_std_20)
  foreach(room IN LISTS ARGN ITEMS runtime support)
    target_link_libraries(pliant_public_${name} INTERFACE "$<LINK_ONLY:pliant_${room}>")
  endforeach()
endfunction()

# A shared library of C functions, whose names start with pliant_. A game or a wheel ships this one
# file, so it may need only the C library. It must also keep its own C++ library out of sight of
# the host's.
function(self_contained_library target room)
  add_library(${target} SHARED $<TARGET_OBJECTS:pliant_${room}>)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:pliant_support>)
  target_link_libraries(${target} PRIVATE pliant_${room})
  target_compile_definitions(pliant_${room} PRIVATE PLIANT_BUILDING_PLAYER)
  set_target_properties(${target} PROPERTIES
    LINKER_LANGUAGE CXX
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  if(WIN32)
    set_target_properties(${target} PROPERTIES PREFIX "")
  elseif(LINUX)
    set(exports "${CMAKE_CURRENT_BINARY_DIR}/exports.map")
    file(CONFIGURE OUTPUT "${exports}" CONTENT "{ global: pliant_*; local: *; };\n")
    target_link_options(${target} PRIVATE "LINKER:--gc-sections,--version-script,${exports}")
  endif()
  if(LINUX AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed
      "$<$<CONFIG:Release>:LINKER:--strip-debug>")
    # The environment's compiler writes its own folder into all that it links.
    set(unpath "${CMAKE_CURRENT_BINARY_DIR}/${target}-$<CONFIG>-remove-rpath.cmake")
    file(GENERATE OUTPUT "${unpath}" CONTENT "file(RPATH_REMOVE FILE [[$<TARGET_FILE:${target}>]])\n")
    add_custom_command(TARGET ${target} POST_BUILD COMMAND ${CMAKE_COMMAND} -P "${unpath}")
    set_target_properties(${target} PROPERTIES SKIP_BUILD_RPATH ON)
  endif()
endfunction()
