#include "formats/spine/spine.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <pliant/error.hpp>

#include "character/check.hpp"
#include "character/text.hpp"
#include "formats/spine/reading.hpp"
#include "pixels/rect.hpp"

namespace pliant {
namespace {

using spine::Version;

Version read_version(JsonReader header) {
  static constexpr auto known = std::to_array<std::string_view>({"3.8", "4.0", "4.1", "4.2"});
  const std::string version = spine::text_or(header, "spine", "unknown");
  const std::string release = version.substr(0, version.find('.', version.find('.') + 1));
  const auto* found = std::ranges::find(known, release.substr(0, release.find('-')));
  if (found == known.end()) {
    throw Error("this skeleton is from Spine " + in_quotes(version),
                "export it from Spine 3.8, 4.0, 4.1 or 4.2");
  }
  return static_cast<Version>(found - known.begin());
}

// All that is drawn at rest, in any skin. The header's own box is optional, and is of one skin.
Rect canvas_of(const Character& character, JsonReader header) {
  Bounds bounds;
  const Vec2 size = {spine::number_or(header, "width"), spine::number_or(header, "height")};
  if (header.find("x") && size.x > 0 && size.y > 0) {
    const Vec2 corner = {spine::number_or(header, "x"), -spine::number_or(header, "y")};
    bounds = {corner - Vec2{0, size.y}, corner + Vec2{size.x, 0}};
  }
  std::set<std::pair<std::string_view, std::string_view>> shown;
  for (const Part& part : character.parts) {
    shown.emplace(part.id, part.variant);
  }
  std::set<std::string_view> drawn;
  for (const Mesh& mesh : character.meshes) {
    if (!mesh.art.empty() && shown.contains({mesh.part, mesh.variant}) &&
        (bounds.empty() || !mesh.outfit.empty())) {
      drawn.insert(mesh.geometry);
    }
  }
  for (const Geometry& geometry : character.geometries) {
    for (const Vec2 vertex :
         drawn.contains(geometry.id) ? geometry.vertices : std::vector<Vec2>()) {
      bounds.include(vertex);
    }
  }
  constexpr int half = max_canvas_side / 2;
  const Rect canvas =
      intersection(enclosing(bounds), {-half, -half, max_canvas_side, max_canvas_side});
  return canvas.empty() ? Rect{0, 0, 1, 1} : canvas;
}

std::vector<std::string> notes_of(const spine::Reading& reading) {
  constexpr std::size_t most_named = 4;
  std::vector<std::string> notes;
  for (const auto& [feature, owners] : reading.dropped) {
    std::string& note = notes.emplace_back(feature);
    std::size_t named = 0;
    for (auto owner = owners.begin(); owner != owners.end() && named < most_named; ++owner) {
      note.append(named++ == 0 ? ": " : ", ").append(in_quotes(*owner));
    }
    note += owners.size() > named ? " and " + std::to_string(owners.size() - named) + " more" : "";
  }
  return notes;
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
  const std::string images = spine::text_or(header, "images");
  spine::Reading reading = {version, {folder, stem, images.empty() ? "images" : images}};
  read_bones_and_slots(root, reading);
  read_skins(root, reading);
  read_constraints(root, reading);
  read_animations(root, reading);
  reading.character.canvas = canvas_of(reading.character, header);
  return {std::move(reading.character), notes_of(reading)};
}

}  // namespace pliant
