#include "parity/run.hpp"

#include <zlib.h>

#include <iterator>
#include <sstream>

#include "cli/heap.hpp"
#include "io/character_folder.hpp"
#include "io/source.hpp"
#include "parity/calls.hpp"
#include "support/paths.hpp"

namespace pliant::parity {
namespace {

struct Hash {
  std::uint32_t value = 0;

  template <typename Item>
  void add(std::span<const Item> items) {
    if (!items.empty()) {  // zlib starts anew at a null pointer
      value = crc32_z(value, reinterpret_cast<const Bytef*>(items.data()), items.size_bytes());
    }
  }
};

// Things go in by name, as the other languages know them. Layers are left to the tests of each.
void add_events(Hash& hash, const Actor& actor) {
  static constexpr std::array kinds = {"cue", "ambient", "finished"};
  const auto name = [&](Kind kind, int index) {
    return index >= 0 ? actor.rig().name(kind, index) : "";
  };
  for (const Event& event : actor.events()) {
    std::ostringstream text;
    text << kinds.at(static_cast<std::size_t>(event.kind)) << '|' << event.name << '|' << event.text
         << '|' << name(Kind::sound, event.sound) << '|' << name(Kind::prop, event.prop);
    hash.add<char>(text.view());
    hash.add<float>(std::array{event.value, event.volume, event.time});
  }
}

std::uint32_t hash_of(const Cast& cast) {
  Hash hash;
  for (const Actor* actor : {&cast.hero, &cast.coat}) {
    const DrawList list = actor->draw_list();
    hash.add(list.positions);
    hash.add(list.uvs);
    hash.add(list.colors);
    hash.add(list.indices);
    hash.add(list.commands);
    hash.add(list.groups);
    add_events(hash, *actor);
  }
  return hash.value;
}

void step(const std::string& line, Cast& cast, Run& result) {
  std::istringstream words(line);
  std::string keyword;
  std::size_t count = 0;
  words >> keyword >> count;
  const std::vector<double> lengths(std::istream_iterator<double>(words), {});
  for (std::size_t frame = 0; frame < count; ++frame) {
    const auto seconds = static_cast<float>(lengths.at(frame % lengths.size()));
    const std::int64_t before = heap_use().allocations;
    cast.hero.update(seconds);
    cast.coat.update(seconds);
    result.allocations_in_updates += heap_use().allocations - before;
    result.hashes.push_back(hash_of(cast));
  }
}

}  // namespace

Script read_script() {
  std::istringstream text(read_text(source_path("tests/parity/script.txt")));
  Script script;
  for (std::string line; std::getline(text, line);) {
    if (!line.empty() && !line.starts_with('#')) {
      script.push_back(line);
    }
  }
  return script;
}

Character read_character(const std::string& name) {
  return load_character_folder(source_path("tests/parity") / name);
}

Run run(const Script& script, const Rig& hero, const Rig& coat,
        std::span<const std::uint32_t> expected) {
  Run result;
  const std::int64_t before = heap_use().allocations;
  Cast cast = {Actor(hero.with_clips_of(coat)), Actor(coat)};
  result.allocations_in_setup = heap_use().allocations - before;
  for (const std::string& line : script) {
    if (line.starts_with("step ")) {
      step(line, cast, result);
    } else {
      perform(line, cast);
    }
    const std::size_t done = std::min(result.hashes.size(), expected.size());
    if (done > 0 && result.hashes[done - 1] != expected[done - 1]) {
      break;
    }
  }
  return result;
}

}  // namespace pliant::parity
