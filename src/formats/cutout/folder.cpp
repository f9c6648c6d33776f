#include "formats/cutout/folder.hpp"

#include <algorithm>
#include <ranges>

#include "character/assets.hpp"
#include "character/check.hpp"
#include "character/color_text.hpp"
#include "character/text.hpp"

namespace pliant::cutout {
namespace {

std::string foreign_id(std::string_view key) { return "cutout/" + std::string(key); }

std::vector<std::string> steps_of(std::string path) {
  std::ranges::replace(path, '\\', '/');
  std::vector<std::string> steps;
  for (const auto step : std::views::split(path, '/')) {
    steps.emplace_back(step.begin(), step.end());
  }
  return steps;
}

std::string joined(const std::vector<std::string>& steps) {
  std::string path;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    path.append(i > 0 ? "/" : "").append(steps[i]);
  }
  return path;
}

// Upwards, or the start of an absolute path.
bool is_way_out(std::string_view step) {
  return step.empty() || step == ".." || step.ends_with(':');
}

}  // namespace

void remember(Character& character, std::string_view key, std::string_view text) {
  // renpy-rigging can't read a byte-order mark.
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  text.remove_prefix(text.starts_with(mark) ? mark.size() : 0);
  character.foreign.push_back({foreign_id(key), std::string(text)});
}

std::optional<std::string> remembered(const Character& character, std::string_view key) {
  const auto found = std::ranges::find(character.foreign, foreign_id(key), &Foreign::id);
  return found == character.foreign.end() ? std::nullopt : std::optional(found->text);
}

std::string normal_path(std::string_view path) {
  std::vector<std::string> kept;
  for (const std::string& step : steps_of(std::string(path))) {
    if (step == ".." && !kept.empty() && !is_way_out(kept.back())) {
      kept.pop_back();
    } else if (step != "." && (!step.empty() || kept.empty())) {
      kept.push_back(step);
    }
  }
  return joined(kept);
}

bool leads_out(std::string_view path) {
  return !path.empty() && is_way_out(path.substr(0, path.find('/')));
}

std::string kept_inside(std::string_view path) {
  std::vector<std::string> steps = steps_of(normal_path(path));
  std::ranges::replace_if(steps, is_way_out, "_");
  return joined(steps);
}

std::string art_id(std::string_view path) {
  constexpr std::string_view usual = ".png";
  const std::string id = normal_path(path);
  return id.ends_with(usual) && id != usual ? id.substr(0, id.size() - usual.size()) : id;
}

ImportFolder subfolder(const ImportFolder& folder, const std::string& prefix) {
  const auto below = [prefix](const auto& function) {
    return [&function, prefix](const std::string& path) { return function(prefix + path); };
  };
  return {below(folder.has), below(folder.names_in), below(folder.text), below(folder.bytes),
          below(folder.picture)};
}

std::string find_rig(const ImportFolder& folder, const std::string& path, JsonReader place) {
  for (const char* game : {"", "../", "../../"}) {
    const std::string prefix = normal_path(game + path) + "/";
    if (!path.empty() && folder.has(prefix + "rig.json")) {
      return prefix;
    }
  }
  throw place.error("there is no " + in_quotes(path + "/rig.json") + " in the game's folder",
                    "put it there, one or two folders above this one, or correct the name");
}

Image require_picture(const ImportFolder& folder, const std::string& path, JsonReader place) {
  std::optional<Image> picture = path.empty() ? std::nullopt : folder.picture(path);
  if (!picture) {
    throw place.error("the picture " + in_quotes(path) + " is missing",
                      "put it there, or correct the path");
  }
  return std::move(*picture);
}

std::string load_sound(const ImportFolder& folder, const std::string& path,
                       std::vector<Sound>& sounds, Losses& losses) {
  std::string id = normal_path(path);
  if (id.empty() || std::ranges::count(sounds, id, &Sound::id) > 0) {
    return id;
  }
  std::vector<std::byte> file = folder.has(id) ? folder.bytes(id) : std::vector<std::byte>();
  if (sound_extension(file).empty()) {
    losses.add("a sound that is missing, or is not WAV, Ogg, MP3 or FLAC, is left out", id);
    return "";
  }
  sounds.push_back({id, std::move(file)});
  return id;
}

Vec2 root_joint(const Character& rig) {
  const auto root = std::ranges::find(rig.bones, "", &Bone::parent);
  return root == rig.bones.end() ? Vec2{} : Vec2{root->rest.x, root->rest.y};
}

std::string sound_file_name(const Sound& sound, FileNamer& namer) {
  const std::string_view extension = sound_extension(sound.file);
  std::string_view stem = std::string_view(sound.id).substr(sound.id.rfind('/') + 1);
  stem.remove_suffix(stem.ends_with(extension) ? extension.size() : 0);
  return namer.name(stem, extension);
}

Vec2 point_or(JsonReader json, std::string_view key, Vec2 usual) {
  const std::optional<JsonReader> found = given(json, key);
  if (!found) {
    return usual;
  }
  const std::vector<JsonReader> items = found->items();
  return items.size() > 2 ? Vec2{items[0].number(), items[1].number()} : found->point();
}

Vec2 scale_or_one(JsonReader json) {
  const std::optional<JsonReader> found = given(json, "scale");
  return found && std::holds_alternative<double>(found->json().data)
             ? Vec2{found->number(), found->number()}
             : point_or(json, "scale", {1, 1});
}

Vec2 item_box(Vec2 size, const Transform& place) {
  const Vec2 box = {size.x * std::abs(place.scale_x), size.y * std::abs(place.scale_y)};
  return place.rotation == 0 ? box : Vec2{length(box), length(box)};
}

Rect canvas_or(JsonReader json, Vec2 usual) {
  const Vec2 size = point_or(json, "canvas", usual);
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > max_picture_side) {
    throw json.at("canvas").error(
        "is " + number_text(size.x) + " x " + number_text(size.y) + " pixels",
        "keep each side from 1 to " + std::to_string(max_picture_side));
  }
  return {0, 0, static_cast<int>(size.x), static_cast<int>(size.y)};
}

Rgba color_or_black(JsonReader json, std::string_view key) {
  const std::string text = text_or(json, key, "#000000");
  const std::optional<Rgba> color = parse_color(text);
  if (!color) {
    throw json.at(key).error(in_quotes(text) + " is no colour", "use " + color_forms());
  }
  return *color;
}

}  // namespace pliant::cutout
