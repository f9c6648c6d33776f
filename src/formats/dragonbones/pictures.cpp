#include "formats/dragonbones/pictures.hpp"

#include <cmath>
#include <tuple>

#include "character/limits.hpp"
#include "character/text.hpp"
#include "formats/dragonbones/values.hpp"
#include "pixels/rect.hpp"

namespace pliant::dragonbones {
namespace {

constexpr const char* pack_again = "export the skeleton and its texture atlas again";

SubTexture read_sub_texture(JsonReader json) {
  const auto pixels = [&](std::string_view key) {
    const double value = std::round(loose_number(json, key));
    if (value < 0 || value > max_picture_side) {
      throw json.at(key).error("lies outside any page", pack_again);
    }
    return static_cast<int>(value);
  };
  SubTexture texture = {{pixels("x"), pixels("y"), pixels("width"), pixels("height")},
                        loose_flag(json, "rotated", false)};
  const Vec2 corner = {number_or(json, "frameX"), number_or(json, "frameY")};
  const Vec2 size = {number_or(json, "frameWidth"), number_or(json, "frameHeight")};
  if (size.x > 0 && size.y > 0) {
    texture.frame = {corner, corner + size};
  }
  return texture;
}

TextureAtlas read_atlas(JsonReader json, std::string file) {
  TextureAtlas atlas = {std::move(file), text_or(json, "name"), text_or(json, "imagePath"),
                        number_or(json, "scale", 1)};
  if (atlas.scale <= 0) {
    throw json.at("scale").error("is not above 0", pack_again);
  }
  for (const JsonReader texture : items_of(json, "SubTexture")) {
    atlas.textures.emplace(texture.at("name").text(), read_sub_texture(texture));
  }
  Tally pixels(limits::pixels);
  for (const auto& [name, texture] : atlas.textures) {
    pixels.add(texture.region);
  }
  return atlas;
}

// Files get moved and renamed after an export, and their "imagePath" is then out of date.
Image read_page(const TextureAtlas& atlas, const ImportFolder& folder) {
  const std::string& path = atlas.image_path;
  const std::string namesake =
      atlas.file.empty() ? "" : atlas.file.substr(0, atlas.file.rfind('.')) + ".png";
  for (const std::string& file : {path, path.substr(path.find_last_of("/\\") + 1), namesake}) {
    if (std::optional<Image> page = file.empty() ? std::nullopt : folder.picture(file)) {
      return std::move(*page);
    }
  }
  throw Error("its page " + in_quotes(path.empty() ? namesake : path) + " is missing",
              "put it beside the skeleton");
}

// Packing turns a picture a quarter clockwise.
Image turned_back(const Image& packed) {
  Image upright(packed.height, packed.width);
  for (int y = 0; y < upright.height; ++y) {
    for (int x = 0; x < upright.width; ++x) {
      upright.at(x, y) = packed.at(packed.width - 1 - y, x);
    }
  }
  return upright;
}

Bounds frame_around(const Image& image) { return {{}, top_left({image.width, image.height})}; }

Picture unpack(const SubTexture& texture, TextureAtlas& atlas, const ImportFolder& folder) {
  if (atlas.page.empty()) {
    atlas.page = read_page(atlas, folder);
  }
  // A scaled atlas's regions are rounded, and may overhang by a pixel.
  if (intersection(texture.region, grown(whole(atlas.page), 1)) != texture.region &&
      !texture.region.empty()) {
    throw Error("does not lie on its page", pack_again);
  }
  // Trimming leaves nothing of a blank picture.
  Image image = texture.region.empty() ? Image(1, 1) : cropped(atlas.page, texture.region);
  if (texture.rotated) {
    image = turned_back(image);
  }
  const Bounds frame = texture.frame.empty() ? frame_around(image) : texture.frame;
  return {std::move(image), frame, 1 / atlas.scale};
}

}  // namespace

Pictures::Pictures(JsonReader root, std::string project, const ImportFolder& folder)
    : folder_(folder), project_(std::move(project)), data_name_(text_or(root, "name")) {
  for (const JsonReader atlas : items_of(root, "textureAtlas")) {
    atlases_.push_back(read_atlas(atlas, ""));
  }
  for (const std::string& file : folder.names_in(".")) {
    if (lower_case(file).ends_with(".json")) {
      read_atlas_file(file);
    }
  }
  // One project may come with atlases in several sizes.
  std::ranges::stable_sort(atlases_, {}, [&](const TextureAtlas& atlas) {
    return std::tuple(!atlas.file.empty(), !is_named_after_project(atlas.file), -atlas.scale);
  });
}

void Pictures::read_atlas_file(const std::string& file) {
  try {
    const std::string text = folder_.text(file);
    if (text.find("\"SubTexture\"") != std::string::npos || is_named_after_project(file)) {
      const Json document = parse_json(text);
      if (const JsonReader root(document); root.find("SubTexture")) {
        atlases_.push_back(read_atlas(root, file));
      }
    }
  } catch (const Error& error) {
    if (is_named_after_project(file)) {
      throw error.about(file);
    }
    unreadable_ = error.about(file).what();
  }
}

// As in hero_tex.json, hero_tex_0.json or hero_texture_1.json.
bool Pictures::is_named_after_project(const std::string& file) const {
  return lower_case(file).starts_with(lower_case(project_) + "_tex");
}

bool Pictures::is_own(const TextureAtlas& atlas) const {
  return atlas.file.empty() || is_named_after_project(atlas.file) || atlas.name == data_name_;
}

std::optional<Picture> Pictures::packed(const std::string& name, bool in_own_atlas) {
  for (TextureAtlas& atlas : atlases_) {
    const auto texture = atlas.textures.find(name);
    if (texture == atlas.textures.end() || is_own(atlas) != in_own_atlas) {
      continue;
    }
    try {
      return unpack(texture->second, atlas, folder_);
    } catch (const Error& error) {
      throw error.about(in_quotes(name) + " in " +
                        (atlas.file.empty() ? "textureAtlas" : atlas.file));
    }
  }
  return std::nullopt;
}

std::optional<Picture> Pictures::loose(const std::string& name) const {
  const std::string file = "/" + name + ".png";
  for (const std::string& folder : std::initializer_list<std::string>{
           project_ + "_texture", data_name_ + "_texture", "texture", "library", "."}) {
    if (std::optional<Image> image = folder_.picture(folder + file)) {
      const Bounds frame = frame_around(*image);
      return Picture{std::move(*image), frame};
    }
  }
  return std::nullopt;
}

std::optional<Picture> Pictures::find(const std::string& name) {
  std::optional<Picture> picture = packed(name, true);
  if (!picture) {
    picture = loose(name);
  }
  if (!picture) {
    picture = packed(name, false);
  }
  if (!picture && !unreadable_.empty()) {
    throw Error(unreadable_);
  }
  if (picture || std::ranges::any_of(atlases_, [&](const auto& atlas) { return is_own(atlas); })) {
    return picture;
  }
  throw Error("the picture " + in_quotes(name) + " is in no atlas beside the skeleton, nor in " +
                  in_quotes(project_ + "_texture"),
              "export the textures with the skeleton");
}

}  // namespace pliant::dragonbones
