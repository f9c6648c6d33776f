// Plays 500 characters at once, of as many kinds as it is given files.
//
//     pliant export goblin.json knight_ske.json --to baked -o baked
//     build/examples/crowd baked/*.pliant
#include <chrono>
#include <fstream>
#include <iostream>
#include <span>
#include <sstream>
#include <string>
#include <vector>

#include <pliant/crowd.hpp>

namespace {

constexpr int actor_count = 500;
constexpr int frame_count = 120;

std::optional<pliant::Rig> load(const char* path) {
  std::ostringstream file;
  file << std::ifstream(path, std::ios::binary).rdbuf();
  std::string error;
  auto rig = pliant::Rig::load(std::as_bytes(std::span(file.view())), &error);
  if (!rig) {
    std::cerr << path << ": " << (file ? error : "the file can't be read") << '\n';
  }
  return rig;
}

// Each has its own place, clip and moment. They all share their rig's memory.
pliant::Actor make_actor(const pliant::Rig& rig, int number) {
  const int column = number % 25;
  const int row = number / 25;
  pliant::Actor actor(rig);
  actor.set_placement(pliant::to_affine({.x = 70.0F * static_cast<float>(column),
                                         .y = 50.0F * static_cast<float>(row),
                                         .scale_x = 0.1F,
                                         .scale_y = 0.1F}));
  actor.set_outfit(0, true);  // a Spine rig may show nothing without a skin
  if (const int clips = rig.count(pliant::Kind::clip); clips > 0) {
    actor.play(row % clips, {.loop = pliant::LoopMode::loop});
    actor.seek(0, 0.1F * static_cast<float>(column));
  }
  return actor;
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<pliant::Rig> rigs;
  for (const char* path : std::span(argv, argc).subspan(1)) {
    const std::optional<pliant::Rig> rig = load(path);
    if (!rig) {
      return 1;
    }
    rigs.push_back(*rig);
  }
  if (rigs.empty()) {
    std::cerr << "give the paths of some .pliant files\n";
    return 1;
  }

  std::vector<pliant::Actor> actors;
  actors.reserve(actor_count);
  std::vector<pliant::Actor*> everyone;
  std::vector<std::vector<const pliant::Actor*>> kinds(rigs.size());
  for (int number = 0; number < actor_count; ++number) {
    const std::size_t kind = number % rigs.size();
    everyone.push_back(&actors.emplace_back(make_actor(rigs[kind], number)));
    kinds[kind].push_back(everyone.back());
  }

  pliant::Crowd crowd(0);
  std::size_t triangles = 0;
  const auto start = std::chrono::steady_clock::now();
  for (int frame = 0; frame < frame_count; ++frame) {
    crowd.update(everyone, 1.0F / 60);
    triangles = 0;
    for (const std::vector<const pliant::Actor*>& kind : kinds) {
      // A game draws this with the kind's pages; game/renderer.cpp shows how.
      triangles += crowd.merge(kind).indices.size() / 3;
    }
  }
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  std::cout << actors.size() << " characters, " << triangles << " triangles, "
            << time.count() / frame_count << " ms a frame\n";
}
