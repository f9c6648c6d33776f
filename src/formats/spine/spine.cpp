#include "formats/spine/spine.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <pliant/error.hpp>

#include "character/text.hpp"
#include "formats/canvas.hpp"
#include "formats/repeated_bones.hpp"
#include "formats/spine/reading.hpp"

namespace pliant {
namespace {

using spine::Version;

Version read_version(JsonReader header) {
  static constexpr auto known = std::to_array<std::string_view>({"3.8", "4.0", "4.1", "4.2"});
  const std::string version = text_or(header, "spine", "unknown");
  const std::string release = version.substr(0, version.find('.', version.find('.') + 1));
  const auto* found = std::ranges::find(known, release.substr(0, release.find('-')));
  if (found == known.end()) {
    throw Error("this skeleton is from Spine " + in_quotes(version),
                "export it from Spine 3.8, 4.0, 4.1 or 4.2");
  }
  return static_cast<Version>(found - known.begin());
}

// The header's own box is optional, and is of one skin.
Rect canvas_of(const Character& character, JsonReader header) {
  const Vec2 size = {number_or(header, "width"), number_or(header, "height")};
  const bool has_box = header.find("x") && size.x > 0 && size.y > 0;
  Bounds bounds = has_box && character.outfits.empty() ? Bounds() : bounds_at_rest(character);
  if (has_box) {
    const Vec2 corner = {number_or(header, "x"), -number_or(header, "y")};
    bounds.include(corner - Vec2{0, size.y});
    bounds.include(corner + Vec2{size.x, 0});
  }
  return canvas_around(bounds);
}

}  // namespace

bool is_spine_json(std::string_view text) {
  if (text.find("\"skeleton\"") == std::string_view::npos) {
    return false;  // spares other large documents from being parsed twice
  }
  const Json document = parse_json(text);
  const JsonReader root(document);
  return root.find("skeleton") && !root.find("format");
}

Imported read_spine(std::string_view text, std::string_view stem, const ImportFolder& folder) {
  const Json document = parse_json(text);
  const JsonReader root(document);
  const JsonReader header = root.at("skeleton");
  const Version version = read_version(header);
  const std::string images = text_or(header, "images");
  spine::Reading reading = {version, {folder, stem, images.empty() ? "images" : images}};
  read_bones_and_slots(root, reading);
  read_skins(root, reading);
  read_constraints(root, reading);
  read_animations(root, folder, reading);
  merge_repeated_bones(reading.character);
  reading.character.canvas = canvas_of(reading.character, header);
  return {std::move(reading.character), reading.losses.notes()};
}

}  // namespace pliant
