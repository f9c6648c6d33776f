# The target pliant_player: the C interface as a shared library, or as a wasm module that needs no
# glue code. Either one exports what include/pliant/player.h declares.

target_compile_definitions(pliant_capi PRIVATE PLIANT_BUILDING_PLAYER)
set_target_properties(pliant_runtime pliant_capi PROPERTIES
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON)

if(EMSCRIPTEN)
  set_target_properties(pliant_runtime pliant_capi PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  add_executable(pliant_player $<TARGET_OBJECTS:pliant_capi>)
  set_target_properties(pliant_player PROPERTIES OUTPUT_NAME pliant-player SUFFIX .wasm)
  # STRICT also spares a new machine from building system libraries that nothing here calls.
  target_link_options(pliant_player PRIVATE
    --no-entry -fno-exceptions -sSTRICT -sSTANDALONE_WASM -sFILESYSTEM=0 -sSUPPORT_LONGJMP=0
    -sALLOW_MEMORY_GROWTH -sMALLOC=emmalloc -sEXPORTED_FUNCTIONS=_malloc,_free)
else()
  add_library(pliant_player SHARED $<TARGET_OBJECTS:pliant_capi>)
  target_include_directories(pliant_player INTERFACE "${PROJECT_SOURCE_DIR}/include")
  set_target_properties(pliant_player PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
  if(WIN32)
    set_target_properties(pliant_player PROPERTIES PREFIX "")
  endif()
endif()

set_target_properties(pliant_player PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(pliant_player PRIVATE pliant_runtime)
