#include <pliant/actor.hpp>
#include <pliant/error.hpp>

#include <algorithm>
#include <cmath>

#include "character/assets.hpp"
#include "character/rig_file.hpp"
#include "formats/renpy/catalog.hpp"
#include "formats/renpy/game_rig.hpp"
#include "formats/renpy/renpy.hpp"
#include "formats/renpy/samples.hpp"
#include "formats/renpy/sprites.hpp"
#include "pixels/resize.hpp"

namespace pliant {
namespace {

constexpr int catalog_version = 1;
constexpr float largest_shown_side = 16384;

// Art is filtered once more as it is drawn, so it keeps a little more than the screen has.
constexpr float spare_resolution = 1.25F;

int scaled_side(int side, float scale) {
  return std::max(static_cast<int>(std::lround(static_cast<float>(side) * scale)), 1);
}

// Takes the canvas exactly onto the picture that the game lays out.
Affine placement_on(Rect canvas, int width, int height) {
  const Vec2 scale = {static_cast<float>(width) / static_cast<float>(canvas.width),
                      static_cast<float>(height) / static_cast<float>(canvas.height)};
  return {{scale.x, 0},
          {0, scale.y},
          {static_cast<float>(-canvas.x) * scale.x, static_cast<float>(-canvas.y) * scale.y}};
}

// Returns their names.
nlohmann::json add_pages(const Baked& baked, float scale, std::vector<ExportedFile>& files) {
  nlohmann::json names = nlohmann::json::array();
  const float kept = scale * spare_resolution;
  for (const Image& page : baked.pages) {
    const std::string name = "page-" + std::to_string(names.size()) + ".png";
    files.push_back({name, kept >= 1 ? page
                                     : resized(page, scaled_side(page.width, kept),
                                               scaled_side(page.height, kept))});
    names.push_back(name);
  }
  return names;
}

// Returns the file of each sound.
nlohmann::json add_sounds(const Rig& rig, std::vector<ExportedFile>& files) {
  nlohmann::json names = nlohmann::json::object();
  for (int i = 0; i < rig.count(Kind::sound); ++i) {
    const std::span<const std::byte> sound = rig.sound(i);
    const std::string name = "sound-" + std::to_string(i) + std::string(sound_extension(sound));
    files.push_back({name, std::vector(sound.begin(), sound.end())});
    names[std::string(rig.name(Kind::sound, i))] = name;
  }
  return names;
}

void add_slots(const RenpyCharacter& character, nlohmann::json& catalog) {
  for (const auto& [owner, slot] : character.slots) {
    const auto& [kind, name] = owner;
    if (const int index = character.baked.rig.find(kind, name); index >= 0) {
      catalog[kind == Kind::outfit ? "outfit" : "prop"][index]["slot"] = slot;
    }
  }
}

Vec2 root_of(const Rig& rig, const Affine& placement) {
  return placement * (rig.count(Kind::bone) > 0 ? Actor(rig).bone_world(0).origin : Vec2{});
}

std::string first_script(const std::string& image, const GameFacts& facts) {
  return "# This file is yours: exporting again leaves it as it is.\n"
         "define config.screen_width = " +
         std::to_string(facts.screen_width) +
         "\ndefine config.screen_height = " + std::to_string(facts.screen_height) +
         "\ndefine config.quit_action = Quit(confirm=False)\n\n"
         "define speaker = Character(image=\"" +
         image.substr(0, image.find(' ')) +
         "\")\n\n"
         "label start:\n"
         "    scene expression \"#607080\"\n"
         "    $ renpy.show(\"" +
         image +
         "\")\n"
         "    speaker \"Hello! Write what I say next in game/script.rpy.\"\n"
         "    return\n";
}

}  // namespace

RenpyExport write_renpy(const RenpyCharacter& character, const GameFacts& facts,
                        const Deflate& deflate) {
  const Rig& rig = character.baked.rig;
  const Rect canvas = rig.canvas();
  if (canvas.width < 1 || canvas.height < 1) {
    throw Error("the canvas has no area", "give it a width and a height");
  }
  const renpy::Casting casting = renpy::cast_in_game(character, facts);
  if (static_cast<float>(std::max(canvas.width, canvas.height)) * casting.scale >
      largest_shown_side) {
    throw Error("at this scale it is too large for Ren'Py to draw", "use a smaller --scale");
  }
  RenpyExport result = {casting.image, scaled_side(canvas.width, casting.scale),
                        scaled_side(canvas.height, casting.scale)};
  auto& [files, notes] = result.exported;
  const Affine placement = placement_on(canvas, result.width, result.height);
  const Vec2 root = root_of(rig, placement);

  const Rig played = renpy::game_rig(rig);
  files.push_back({"rig.pliant", rig_file(draft_of(played.data()))});
  files.push_back({"samples.bin", deflate(renpy::sample_character(
                                      played, rig.count(Kind::expression), placement, notes))});

  nlohmann::json catalog = renpy::catalog_of(rig);
  add_slots(character, catalog);
  catalog.update({
      {"format", "pliant-renpy"},
      {"version", catalog_version},
      {"size", {result.width, result.height}},
      {"placement",
       {placement.x_axis.x, placement.y_axis.y, placement.origin.x, placement.origin.y}},
      {"root", {root.x, root.y}},
      {"sprites", casting.sprites},
      {"pages", add_pages(character.baked, casting.scale, files)},
      {"sounds", add_sounds(rig, files)},
  });
  files.push_back({std::string(renpy_catalog_name),
                   catalog.dump(1, ' ', true, nlohmann::json::error_handler_t::replace) + "\n"});

  for (ExportedFile& file : files) {
    file.path = std::string(renpy_folder) + "/" + casting.image + "/" + file.path;
  }
  if (!facts.has_script) {
    files.push_back({"script.rpy", first_script(casting.image, facts)});
  }
  return result;
}

}  // namespace pliant
