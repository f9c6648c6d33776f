// From textures to art.
#include <algorithm>

#include "character/text.hpp"
#include "formats/godot/read/shapes.hpp"
#include "pixels/rect.hpp"

namespace pliant::godot {
namespace {

constexpr int max_texture_nesting = 8;
constexpr int max_overhang = 2048;
constexpr int overhang_step = 32;

// In whole steps, so that the shapes of a texture that scrolls share a few pictures.
Rect rounded_out(Rect area, int step_x, int step_y) {
  const auto down = [](int place, int step) { return place - (place % step + step) % step; };
  const int x = down(area.x, step_x);
  const int y = down(area.y, step_y);
  return {x, y, -down(-area.right(), step_x) - x, -down(-area.bottom(), step_y) - y};
}

void add_art(const std::string& id, Image image, Reading& reading) {
  reading.pixels.add(whole(image));
  reading.art[id] = reading.character.art.size();
  reading.character.art.push_back({id, std::move(image)});
}

Texture read_picture_file(const Value& reference, const std::string& path, Reading& reading) {
  const ImportFolder& folder = reading.project.folder();
  const std::optional<std::string> file = reading.project.locate(reference);
  if (!file) {
    throw reference.error("the picture " + in_quotes(path) + " is missing",
                          "keep the scene in its project, or put the picture beside it");
  }
  const std::string id = file->substr(std::min(file->find_first_not_of("./"), file->size()));
  if (!reading.art.contains(id)) {
    add_art(id, folder.picture(*file).value_or(Image()), reading);
  }
  const Image& image = reading.character.art[reading.art[id]].image;
  const Vec2 size = {static_cast<float>(image.width), static_cast<float>(image.height)};
  // Godot 3 keeps this with the picture, and Godot 4 with the node.
  const std::string settings = folder.has(*file + ".import") ? folder.text(*file + ".import") : "";
  if (settings.find("flags/filter=false") != std::string::npos) {
    reading.losses.add("textures are always smoothed", id);
  }
  return {id, size, size, {{}, size}, {}, settings.find("flags/repeat=1") != std::string::npos};
}

Bounds rectangle_of(const Value& properties, std::string_view key) {
  const Value* given = properties.find(key);
  if (given == nullptr) {
    return {{}, {}};
  }
  const std::span<const float> numbers = given->as_numbers(4);
  return {{numbers[0], numbers[1]}, {numbers[0] + numbers[2], numbers[1] + numbers[3]}};
}

std::optional<Texture> read_nested_texture(const Value& reference, int depth, Reading& reading) {
  const Resource resource = reading.project.resource(reference);
  if (resource.properties == nullptr) {
    static constexpr std::array others = {".res", ".svg", ".tga",  ".bmp",
                                          ".dds", ".exr", ".ctex", ".stex"};
    if (std::ranges::any_of(
            others, [&](const char* end) { return lower_case(resource.path).ends_with(end); })) {
      reading.losses.add("what has a picture that is no PNG, JPEG or WebP is left out",
                         resource.path);
      return std::nullopt;
    }
    return read_picture_file(reference, resource.path, reading);
  }
  const bool is_atlas = resource.type == "AtlasTexture";
  const Value* inner = resource.properties->find(is_atlas ? "atlas" : "diffuse_texture");
  if (inner == nullptr || depth > max_texture_nesting) {
    reading.losses.add("what has a texture of these types is left out", resource.type);
    return std::nullopt;
  }
  std::optional<Texture> texture = read_nested_texture(*inner, depth + 1, reading);
  if (texture && is_atlas) {
    const Bounds region = rectangle_of(*resource.properties, "region");
    const Bounds margin = rectangle_of(*resource.properties, "margin");
    const Vec2 size = {region.size().x > 0 ? region.size().x : texture->size.x,
                       region.size().y > 0 ? region.size().y : texture->size.y};
    texture->size = size + margin.size();
    texture->shown = {margin.min, margin.min + size};
    texture->shift += region.min - margin.min;
  }
  return texture;
}

}  // namespace

std::optional<Texture> read_texture(const Value& reference, Reading& reading) {
  return read_nested_texture(reference, 0, reading);
}

std::string plain_art(Reading& reading) {
  std::string id = "plain";
  if (!reading.art.contains(id)) {
    add_art(id, Image(4, 4, {255, 255, 255, 255}), reading);
  }
  return id;
}

void cover_uvs(Shape& shape, bool repeats, Reading& reading) {
  const Image& picture = reading.character.art[reading.art.at(shape.art)].image;
  Bounds used;
  std::ranges::for_each(shape.uvs, [&](Vec2 uv) { used.include(uv); });
  const Rect wanted = enclosing(used);
  if (wanted.empty() || intersection(wanted, grown(whole(picture), 1)) == wanted) {
    return;
  }
  const Rect stepped = repeats ? rounded_out(wanted, picture.width, picture.height)
                               : rounded_out(wanted, overhang_step, overhang_step);
  Rect area = intersection(stepped, grown(whole(picture), max_overhang));
  if (intersection(area, wanted) != wanted) {
    reading.losses.add("a texture is stretched where it is shown far beyond its edges", shape.art);
    area = area.empty() ? whole(picture) : area;
  }
  for (Vec2& uv : shape.uvs) {
    uv = {std::clamp<float>(uv.x - area.x, 0, area.width),
          std::clamp<float>(uv.y - area.y, 0, area.height)};
  }
  for (const int number : {area.x, area.y, area.width, area.height, int{repeats}}) {
    shape.art += " " + std::to_string(number);
  }
  if (reading.art.contains(shape.art)) {
    return;
  }
  const auto within = [repeats](int place, int size) {
    return repeats ? (place % size + size) % size : std::clamp(place, 0, size - 1);
  };
  Image larger(area.width, area.height);
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      larger.at(x, y) =
          picture.at(within(area.x + x, picture.width), within(area.y + y, picture.height));
    }
  }
  add_art(shape.art, std::move(larger), reading);
}

}  // namespace pliant::godot
