#include "edit/general/revised_assets.hpp"

#include <bit>
#include <cstdint>
#include <type_traits>

#include "character/assets.hpp"
#include "character/lookup.hpp"
#include "character/parcel.hpp"
#include "character/text.hpp"
#include "edit/arguments.hpp"

namespace pliant::edit {
namespace {

// FNV-1a, a word at a time.
template <typename Value>
std::string digest_of_values(const std::vector<Value>& values, std::uint64_t seed) {
  using Word = std::conditional_t<sizeof(Value) == 1, std::uint8_t, std::uint32_t>;
  std::uint64_t digest = 0xCBF29CE484222325 + seed;
  for (const Value& value : values) {
    digest = (digest ^ std::bit_cast<Word>(value)) * 0x100000001B3;
  }
  return std::to_string(digest);
}

std::string digest_of(const Art& art) {
  return digest_of_values(art.image.values, art.image.width);
}
std::string digest_of(const Sound& sound) { return digest_of_values(sound.file, 0); }

void take_content(Art& from, Art& to) { to.image = std::move(from.image); }
void take_content(Sound& from, Sound& to) { to.file = std::move(from.file); }

Json digests_of(const auto& assets) {
  JsonObject digests;
  for (const auto& [id, asset] : assets) {
    digests.push_back({id, digest_of(*asset)});
  }
  return digests;
}

Json digests_json(const Character& character) {
  return JsonObject{{"art", digests_of(all_art(character))},
                    {"sounds", digests_of(all_sounds(character))}};
}

void take_revised(const auto& brought, JsonReader known, const auto& own, Edit& edit) {
  for (const auto& [id, asset] : brought) {
    if (text_or(known, id) == digest_of(*asset)) {
      continue;
    }
    const auto* twin = find_by_id(own, id);
    if (twin != nullptr && text_or(known, id) == digest_of(*twin->asset)) {
      take_content(*asset, *twin->asset);
    } else if (twin == nullptr || digest_of(*twin->asset) != digest_of(*asset)) {
      edit.notes.push_back(in_quotes(id) + " has changed on disk, but you " +
                           (twin == nullptr ? "renamed or removed it" : "replaced it"));
      edit.result = Json();
    }
  }
}

}  // namespace

Json answer_asset_digests(Question& question) {
  return question.scene != nullptr ? digests_json({.sounds = question.scene->sounds})
                                   : digests_json(question.character);
}

void run_take_revised_assets(Edit& edit) {
  const JsonReader known = edit.arguments.at("known");
  if (edit.scene != nullptr) {
    Character brought = {
        .sounds = scene_from_parcel(edit.arguments.at("parcel").text(), edit.data).sounds};
    Character own = {.sounds = edit.scene->sounds};
    edit.result = digests_json(brought);
    take_revised(all_sounds(brought), known.at("sounds"), all_sounds(own), edit);
    edit.scene->sounds = std::move(own.sounds);
    return;
  }
  Character brought = brought_character(edit);
  edit.result = digests_json(brought);
  take_revised(all_art(brought), known.at("art"), all_art(edit.character), edit);
  take_revised(all_sounds(brought), known.at("sounds"), all_sounds(edit.character), edit);
}

}  // namespace pliant::edit
