#include "io/studio/take.hpp"

#include <algorithm>

#include "character/loose_clip.hpp"
#include "character/text.hpp"
#include "formats/chibi/chibi.hpp"
#include "formats/unique_names.hpp"
#include "io/character_folder.hpp"
#include "io/folder/paths.hpp"
#include "io/source.hpp"

namespace pliant {
namespace {

void require_clip_name(const std::string& name) {
  constexpr std::size_t longest = 200;
  const auto is_control = [](unsigned char letter) { return letter < ' '; };
  if (name.size() > longest || !is_utf8(name) || std::ranges::any_of(name, is_control)) {
    throw Error("a clip can't be called " + in_quotes(name), "give it a short name of one line");
  }
}

}  // namespace

bool is_character_folder(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path / spelling_in(path, character_file_name), ignored);
}

std::string keep_take(const std::filesystem::path& folder, const std::string& name,
                      std::string_view take) {
  require_clip_name(name);
  LoadReport report;
  Character character = load_character(folder, report);
  const Rig rig = bake(character).rig;
  std::set<std::string> names;
  for (int clip = 0; clip < rig.count(Kind::clip); ++clip) {
    names.emplace(rig.name(Kind::clip, clip));
  }
  Clip clip = read_chibi_motion(take, rig).clip;
  std::string given = take_name(name, names);
  clip.name = given;
  add_loose_clip(character, rig, std::move(clip));
  require_sound(character);
  save_character_folder(character, folder, Overwrite::yes);
  return given;
}

}  // namespace pliant
