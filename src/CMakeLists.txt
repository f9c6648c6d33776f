# The rooms, lowest first. docs/architecture.md says what each one is for.

include(../cmake/public_libraries.cmake)

# What the libraries bring along, so that nothing else has to be installed with them.
pliant_room(support LINKS pliant_uses_highway)

# Player: no files, no JSON, no exceptions.
if(PLIANT_HAS_HIGHWAY)
  pliant_room(runtime WITHOUT plain LINKS pliant_uses_highway)
else()
  pliant_room(runtime WITHOUT wide LINKS pliant_uses_highway)
endif()
target_link_libraries(pliant_runtime PRIVATE Threads::Threads)
pliant_room(voice USES runtime)
if(NOT MSVC)
  # The last two change no result, and let the compiler make vectors of roots and choices.
  target_compile_options(pliant_runtime PRIVATE -fno-exceptions -fno-math-errno -fno-trapping-math)
  set_source_files_properties(runtime/native/pool.cpp PROPERTIES COMPILE_OPTIONS -fexceptions)
  target_compile_options(pliant_voice PRIVATE -fno-exceptions)
endif()
public_library(runtime voice)

pliant_room(capi USES runtime voice)
include(../cmake/player.cmake)

if(EMSCRIPTEN AND PLIANT_EVERYTHING)
  set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
  add_compile_options(-fwasm-exceptions -O2)
endif()

if(PLIANT_EVERYTHING)
  # What differs between Linux, macOS and Windows.
  pliant_room(system LINKS $<$<PLATFORM_ID:Linux>:dl> Threads::Threads)
  target_compile_options(pliant_system PRIVATE -O1)
  if(CMAKE_CROSSCOMPILING AND NOT EMSCRIPTEN)
    include(../cmake/relay.cmake)
    return()
  endif()
elseif(NOT PLIANT_AUTHORING)
  return()
endif()

# Authoring: no files and no codecs, so that it runs in a browser too.
pliant_room(pixels USES runtime)

pliant_room(geometry USES runtime pixels LINKS pliant_uses_eigen)

pliant_room(character USES runtime pixels geometry LINKS pliant_uses_json)
public_library(authoring character voice)

if(SKBUILD OR (PLIANT_EVERYTHING AND NOT EMSCRIPTEN))
  pliant_room(authoring_api USES runtime character)
  self_contained_library(pliant_authoring_library authoring_api)
  set_target_properties(pliant_authoring_library PROPERTIES OUTPUT_NAME pliant_authoring)
endif()

if(NOT PLIANT_EVERYTHING)
  return()
endif()

pliant_room(edit USES runtime pixels geometry character)
# Edits are bound by the interface's speed, not their own, and -O3 takes much longer to build.
target_compile_options(pliant_edit PRIVATE -O2)

pliant_room(editor_api USES runtime capi character edit)
include(../cmake/editor_module.cmake)

pliant_room(formats USES runtime pixels geometry character LINKS pliant_uses_json)

pliant_room(raster USES runtime pixels LINKS pliant_uses_highway Threads::Threads)

pliant_room(rigger USES runtime pixels geometry character formats raster LINKS pliant_uses_json)

# Files: on disk, or in a Worker's memory with codecs from JavaScript.
pliant_room(io USES system runtime voice pixels character formats rigger
  NATIVE_ONLY agent rigging/cast rigging/grouping sound studio survey)

pliant_room(publish USES runtime pixels character raster io
  LINKS pliant_uses_json NATIVE_ONLY package/save package/zipped)

include(../cmake/workshop.cmake)

if(CMAKE_CROSSCOMPILING)
  return()
endif()

# Native tools.
include(../cmake/embed.cmake)
add_library(model_files STATIC)
embed_file(model_files planner_graph "${PROJECT_SOURCE_DIR}/models/planner.onnx")
embed_file(model_files agent_answer_schema "${PROJECT_SOURCE_DIR}/docs/agent-answer.schema.json")

target_link_libraries(pliant_io PRIVATE
  CURL::libcurl ${ICONV_LIBRARY} JPEG::JPEG libzip::zip model_files onnx_runtime
  OpenSSL::Crypto PNG::PNG pugixml::pugixml Threads::Threads webp ZLIB::ZLIB)

include(../cmake/web.cmake)
target_link_libraries(pliant_publish PRIVATE GIF::GIF libzip::zip web_files)
include(../cmake/editor.cmake)
include(../cmake/studio.cmake)

pliant_room(server USES system LINKS httplib pliant_uses_json)
# cpp-httplib is slow to optimise, and the server is never the bottleneck.
target_compile_options(pliant_server PRIVATE -O1)

include(../cmake/relay.cmake)
include(../cmake/platforms.cmake)
include(../cmake/kits.cmake)

add_library(service_files STATIC)
embed_file(service_files openapi_outline "${CMAKE_CURRENT_SOURCE_DIR}/service/openapi.json")
pliant_room(service USES system character io publish server LINKS CURL::libcurl ${CMAKE_DL_LIBS}
  httplib libzip::zip pliant_uses_json OpenSSL::Crypto service_files)
target_compile_options(pliant_service PRIVATE -O1)

pliant_room(inspect USES runtime character io LINKS pliant_uses_json)

pliant_room(cli USES system runtime pixels character formats raster rigger io publish server service
  inspect LINKS cli11)
# Commands hold no work of their own, and CLI11's templates take long to optimise.
target_compile_options(pliant_cli PRIVATE -O1)
target_compile_definitions(pliant_cli PRIVATE PLIANT_VERSION="${PROJECT_VERSION}")

add_executable(pliant $<TARGET_OBJECTS:pliant_cli>)
target_link_libraries(pliant PRIVATE pliant_cli)
set_target_properties(pliant PROPERTIES
  LINKER_LANGUAGE CXX RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include(../cmake/renpy.cmake)

# The editor's start page offers these.
add_custom_command(TARGET pliant POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E copy_directory samples/pip "${PROJECT_BINARY_DIR}/share/pliant/samples/pip"
  COMMAND ${CMAKE_COMMAND} -E copy_directory samples/camp "${PROJECT_BINARY_DIR}/share/pliant/samples/camp"
  COMMAND ${CMAKE_COMMAND} -E copy samples/mika.png "${PROJECT_BINARY_DIR}/share/pliant/samples/"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  VERBATIM)

# All that is installed.
add_custom_target(shipped)
add_dependencies(shipped pliant editor_site studio_site platforms kits pliant_player
  pliant_authoring_library pliant_support)
