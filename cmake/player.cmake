# The target pliant_player: the C interface as a shared library, or as a wasm module that needs no
# glue code. Either one exports what include/pliant/player.h declares, but for wasm its voices are in
# a second module, pliant_voice_module.

set_target_properties(pliant_runtime pliant_voice pliant_capi PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)

if(EMSCRIPTEN AND PLIANT_EVERYTHING)
  target_compile_definitions(pliant_capi PRIVATE PLIANT_BUILDING_PLAYER)
  set_target_properties(pliant_runtime pliant_voice pliant_capi
    PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  # Every page downloads it, so only what a frame runs is compiled for speed.
  set(lean -Oz -fno-rtti -mbulk-memory -mnontrapping-fptoint -msign-ext)
  target_compile_options(pliant_runtime PRIVATE ${lean})
  target_compile_options(pliant_voice PRIVATE ${lean} -Os)
  target_compile_options(pliant_capi PRIVATE ${lean} -fno-exceptions)
  set_source_files_properties(runtime/wide/skinning.cpp runtime/wide/bones.cpp
    PROPERTIES COMPILE_OPTIONS -O2)
  set(each_frame
    animator/sampling.cpp bones/armature.cpp bones/ik.cpp bones/path.cpp bones/program.cpp
    bones/springs.cpp bones/transform.cpp draw/arrange.cpp draw/buffers.cpp draw/clipping.cpp
    frame.cpp math.cpp wide/edge_search.cpp)
  list(TRANSFORM each_frame PREPEND runtime/)
  set_source_files_properties(${each_frame} PROPERTIES
    COMPILE_OPTIONS "-Os;-mllvm;-inline-threshold=100;-fno-vectorize;-fno-slp-vectorize")

  function(add_module target name filter)
    add_executable(${target} "$<FILTER:$<TARGET_OBJECTS:pliant_capi>,${filter},voice\\.cpp\\.o$>")
    set_target_properties(${target} PROPERTIES
      OUTPUT_NAME ${name} SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
    # STRICT also spares a new machine from building system libraries that nothing here calls.
    # Inlining large functions into their one caller makes the module larger, once it is gzipped.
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
  target_link_libraries(pliant_player PRIVATE pliant_runtime pliant_voice)
else()
  self_contained_library(pliant_player capi)
  add_library(pliant::player ALIAS pliant_player)
  set_target_properties(pliant_player PROPERTIES EXPORT_NAME player)
  target_include_directories(pliant_player
    INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
endif()
