find_package(GTest CONFIG REQUIRED)

# Tests spend their time in the rooms, which are optimised; their own code only has to build fast.
add_compile_options(-O1)

file(GLOB support_files CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_files})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PRIVATE PLIANT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC pliant_pixels GTest::gtest_main GTest::gmock)

add_custom_target(unit_tests)

# Makes tests/ROOM the program test_ROOM. Further arguments are what else it links.
function(pliant_test room)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${room}/*.cpp)
  add_executable(test_${room} ${files})
  set_target_properties(test_${room} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
  add_dependencies(unit_tests test_${room})
  target_link_libraries(test_${room} PRIVATE pliant_${room} test_support ${ARGN})
  add_test(NAME ${room} COMMAND test_${room} --gtest_brief=1)
endfunction()

pliant_test(runtime pliant_character pliant_uses_highway)

# In C, and against the shared library, as a game would use it.
enable_language(C)
add_executable(test_capi capi/main.c capi/player_test.c capi/bad_input_test.c capi/crowd_test.c
  capi/voice_test.c capi/baked_file.cpp)
set_target_properties(test_capi PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(test_capi PRIVATE pliant_player pliant_io test_support)
add_dependencies(unit_tests test_capi)
add_test(NAME capi COMMAND test_capi)

# One script, which the Python and web tests play too and compare with parity_driver's output.
add_library(parity OBJECT parity/calls.cpp parity/run.cpp ../src/cli/heap.cpp)
target_link_libraries(parity PUBLIC pliant_io test_support ZLIB::ZLIB)
add_executable(parity_driver parity/driver.cpp)
target_link_libraries(parity_driver PRIVATE parity)
add_executable(test_parity parity/parity_test.cpp)
target_link_libraries(test_parity PRIVATE parity pliant_uses_highway)
add_dependencies(unit_tests test_parity)
add_test(NAME parity COMMAND test_parity --gtest_brief=1)

pliant_test(voice pliant_io)
target_sources(test_voice PRIVATE ../src/cli/heap.cpp)

pliant_test(pixels)

pliant_test(geometry)

pliant_test(character)

# Compiled folder by folder, so that work on one mode rebuilds only its own tests.
pliant_test(edit pliant_raster)
set_target_properties(test_edit PROPERTIES UNITY_BUILD_MODE GROUP)
get_target_property(edit_tests test_edit SOURCES)
group_by_folder(${edit_tests})

pliant_test(formats)

pliant_test(raster pliant_character pliant_uses_highway)

pliant_test(rigger pliant_raster pliant_io)

pliant_test(io)

pliant_test(publish GIF::GIF)

# Any compiler can check its sources, but only the preset sanitize can link it.
file(GLOB fuzz_files CONFIGURE_DEPENDS fuzz/*.cpp)
add_executable(fuzzer EXCLUDE_FROM_ALL ${fuzz_files} support/characters.cpp)
target_include_directories(fuzzer PRIVATE .)
target_compile_definitions(fuzzer PRIVATE PLIANT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(fuzzer PRIVATE pliant_io pliant_raster)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer")
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  add_dependencies(unit_tests fuzzer)
  # Tracing comparisons finds a parser's keywords. In these it only takes most of the time.
  foreach(room IN ITEMS voice pixels geometry edit raster rigger)
    target_compile_options(pliant_${room} PRIVATE -fno-sanitize-coverage=trace-cmp)
  endforeach()
  # glibc never frees its copy of LOCPATH, through which a test finds a locale of its own.
  file(CONFIGURE OUTPUT known-leaks.txt CONTENT "leak:argz_add_sep\n")
  set_tests_properties(io PROPERTIES
    ENVIRONMENT "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_BINARY_DIR}/known-leaks.txt")
  file(GLOB folders CONFIGURE_DEPENDS fuzz/findings/*)
  foreach(folder IN LISTS folders)
    cmake_path(GET folder FILENAME target)
    file(GLOB findings CONFIGURE_DEPENDS "${folder}/*")
    add_test(NAME findings_${target} COMMAND fuzzer --target=${target} ${findings})
  endforeach()
endif()

# Programs written against the first release, which link as a user's do.
function(release_program name source library)
  add_executable(release_1_${name} release_1/programs/${source})
  target_link_libraries(release_1_${name} PRIVATE ${library})
  set_target_properties(release_1_${name} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY release_1 UNITY_BUILD OFF)
endfunction()

release_program(story_c story.c pliant::player)
release_program(story story.cpp pliant::runtime)
release_program(building building.cpp pliant::authoring)
