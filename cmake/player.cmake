# The target pliant_player: the C interface as a shared library, or as a wasm module that needs no
# glue code. Either one exports what include/pliant/player.h declares, but for wasm its voices are in
# a second module, pliant_voice_module.

target_compile_definitions(pliant_capi PRIVATE PLIANT_BUILDING_PLAYER)
set_target_properties(pliant_runtime pliant_voice pliant_capi PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)

if(EMSCRIPTEN)
  set_target_properties(pliant_runtime pliant_voice pliant_capi
    PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  # Every page downloads it, so only what a frame runs is compiled for speed.
  set(lean -Oz -fno-rtti -mbulk-memory -mnontrapping-fptoint -msign-ext)
  target_compile_options(pliant_runtime PRIVATE ${lean})
  target_compile_options(pliant_voice PRIVATE ${lean} -Os)
  target_compile_options(pliant_capi PRIVATE ${lean} -fno-exceptions)
  set_source_files_properties(runtime/skinning.cpp runtime/bones/batch.cpp
    PROPERTIES COMPILE_OPTIONS -O2)
  set(each_frame
    animator/sampling.cpp bones/armature.cpp bones/ik.cpp bones/path.cpp bones/program.cpp
    bones/springs.cpp bones/transform.cpp draw/arrange.cpp draw/buffers.cpp draw/clipping.cpp
    frame.cpp math.cpp)
  list(TRANSFORM each_frame PREPEND runtime/)
  set_source_files_properties(${each_frame} PROPERTIES
    COMPILE_OPTIONS "-Os;-mllvm;-inline-threshold=100;-fno-vectorize;-fno-slp-vectorize")

  function(add_module target name filter)
    add_executable(${target} "$<FILTER:$<TARGET_OBJECTS:pliant_capi>,${filter},voice\\.cpp\\.o$>")
    set_target_properties(${target} PROPERTIES
      OUTPUT_NAME ${name} SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
    # STRICT also spares a new machine from building system libraries that nothing here calls.
    target_link_options(${target} PRIVATE
      -Oz -mbulk-memory --no-entry -fno-exceptions -sSTRICT -sSTANDALONE_WASM -sFILESYSTEM=0
      -sSUPPORT_LONGJMP=0 -sSTACK_SIZE=256KB -sINITIAL_HEAP=1MB -sALLOW_MEMORY_GROWTH
      -sMALLOC=emmalloc -sEXPORTED_FUNCTIONS=_malloc,_free
      -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=100)
  endfunction()

  set_source_files_properties(capi/voice.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  add_module(pliant_player pliant-player EXCLUDE)
  add_module(pliant_voice_module pliant-voice INCLUDE)
  target_link_libraries(pliant_voice_module PRIVATE pliant_voice)
else()
  add_library(pliant_player SHARED $<TARGET_OBJECTS:pliant_capi>)
  target_include_directories(pliant_player INTERFACE "${PROJECT_SOURCE_DIR}/include")
  set_target_properties(pliant_player PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
  if(WIN32)
    set_target_properties(pliant_player PROPERTIES PREFIX "")
  elseif(LINUX)
    # A game ships this one file, so it may need only the C library. It must also keep its own C++
    # library out of sight of the game's.
    set(exports "${CMAKE_CURRENT_BINARY_DIR}/player-exports.map")
    file(CONFIGURE OUTPUT "${exports}" CONTENT "{ global: pliant_*; local: *; };\n")
    target_link_options(pliant_player PRIVATE "LINKER:--gc-sections,--version-script,${exports}")
  endif()
  if(LINUX AND NOT CMAKE_CROSSCOMPILING)
    target_sources(pliant_player PRIVATE "${CMAKE_CURRENT_LIST_DIR}/highway_targets.cpp")
    target_link_libraries(pliant_player PRIVATE highway)
    target_link_options(pliant_player PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed
      "$<$<CONFIG:Release>:LINKER:--strip-debug>")
    # The environment's compiler writes its own folder into all that it links.
    set(unpath "${CMAKE_CURRENT_BINARY_DIR}/remove-rpath.cmake")
    file(GENERATE OUTPUT "${unpath}"
      CONTENT "file(RPATH_REMOVE FILE [[$<TARGET_FILE:pliant_player>]])\n")
    add_custom_command(TARGET pliant_player POST_BUILD COMMAND ${CMAKE_COMMAND} -P "${unpath}")
  endif()
endif()

set_target_properties(pliant_player PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(pliant_player PRIVATE pliant_runtime pliant_voice)
