# The programs land in build/examples, beside the samples baked for them.

# Each file must stand on its own, since people copy them.
set(CMAKE_UNITY_BUILD OFF)

set(samples "${PROJECT_SOURCE_DIR}/samples")
file(GLOB_RECURSE sample_files CONFIGURE_DEPENDS "${samples}/pip/*" "${samples}/camp/*")

function(bake_sample source baked)
  add_custom_command(
    OUTPUT ${baked}
    COMMAND pliant export "${samples}/${source}" --to baked -o ${baked} --force
    DEPENDS pliant ${sample_files}
    VERBATIM)
endfunction()

bake_sample(pip pip.pliant)
bake_sample(camp/scene.json camp.pliant)
add_custom_target(examples ALL DEPENDS pip.pliant camp.pliant)

function(add_example name)
  cmake_parse_arguments(PARSE_ARGV 1 example "" "" "LINKS")
  add_executable(example_${name} ${example_UNPARSED_ARGUMENTS})
  target_link_libraries(example_${name} PRIVATE ${example_LINKS})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  add_dependencies(examples example_${name})
endfunction()

add_example(play play.cpp LINKS pliant::runtime)
add_example(crowd crowd.cpp LINKS pliant::runtime)

enable_language(C)
add_example(play_c play.c LINKS pliant::player)
set_target_properties(example_play_c PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)

add_example(build build.cpp LINKS pliant::authoring)

find_package(SDL3 CONFIG REQUIRED)
add_library(game STATIC game/game.cpp game/platform.cpp game/renderer.cpp game/sounds.cpp)
target_include_directories(game PUBLIC game)
target_link_libraries(game PUBLIC pliant::runtime SDL3::SDL3)
add_example(game game/main.cpp LINKS game)

# What the tests drive in place of a person.
add_example(game_replay game/testing/replay.cpp LINKS game)
add_example(game_still game/testing/still.cpp LINKS game)
