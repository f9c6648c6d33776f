// Reads rig.json and overlays.json, and runs the other stages.
#include <algorithm>
#include <cmath>

#include "character/skeleton.hpp"
#include "character/text.hpp"
#include "formats/cutout/read/reading.hpp"

namespace pliant::cutout {
namespace {

void refuse_cycles(JsonReader root, const std::vector<Bone>& bones) {
  std::map<std::string_view, std::string_view> parents;
  for (const Bone& bone : bones) {
    parents[bone.id] = bone.parent;
  }
  for (const Bone& bone : bones) {
    std::string_view above = bone.parent;
    for (std::size_t climbed = 0; !above.empty() && climbed < bones.size(); ++climbed) {
      if (above == bone.id) {
        throw root.at("joints").at(bone.id).error("is its own ancestor",
                                                  "give it another parent, or none");
      }
      above = parents[above];
    }
  }
}

void read_joints(JsonReader root, Reading& reading) {
  for (const auto& [name, joint] : members_of(root, "joints")) {
    if (name.empty()) {
      throw joint.error("has no name", "give it one");
    }
    const Vec2 at = point_or(joint, "pos");
    Bone bone = {.id = std::string(name),
                 .parent = text_or(joint, "parent"),
                 .rest = {at.x, at.y, number_or(joint, "rot")}};
    if (bone.parent.empty()) {
      reading.roots.push_back(bone.id);
    } else if (!root.at("joints").find(bone.parent)) {
      reading.losses.add("a joint whose parent does not exist stands on the canvas", bone.id);
      bone.parent.clear();
    }
    reading.character.bones.push_back(std::move(bone));
  }
  refuse_cycles(root, reading.character.bones);
}

const Art& load_art(const std::string& path, JsonReader place, Reading& reading) {
  std::vector<Art>& art = reading.character.art;
  if (const Art* known = find_by_id(art, art_id(path))) {
    return *known;
  }
  return art.emplace_back(Art{art_id(path), require_picture(reading.folder, path, place)});
}

// Completes a mesh with the whole picture. Its vertices are placed once all bones are known.
void add_quad(Mesh mesh, const Art& art, const std::string& bone, Vec2 pivot, Reading& reading) {
  const auto width = static_cast<float>(art.image.width);
  const auto height = static_cast<float>(art.image.height);
  mesh.art = art.id;
  mesh.uvs = {{0, 0}, {width, 0}, {width, height}, {0, height}};
  Geometry quad = {.id = mesh.geometry, .triangles = {{0, 1, 2}, {0, 2, 3}}};
  for (const Vec2 corner : mesh.uvs) {
    quad.weights.push_back({{bone, 1, corner - pivot}});
  }
  reading.character.geometries.push_back(std::move(quad));
  reading.character.meshes.push_back(std::move(mesh));
}

void place_quads(Character& character) {
  const Skeleton skeleton = make_skeleton(character.bones);
  for (Geometry& quad : character.geometries) {
    for (const std::vector<Influence>& weights : quad.weights) {
      const Affine& bone = skeleton.rest[skeleton.index_of.at(weights[0].bone)];
      quad.vertices.push_back(bone * weights[0].local.value_or(Vec2{}));
    }
  }
}

Mount mount_part(const std::string& id, const std::string& joint, JsonReader part,
                 Reading& reading) {
  const Vec2 at = point_or(part, "pos");
  const Vec2 own = scale_or_one(part);
  const Vec2 scale = {own.x * reading.role.part_scale.x, own.y * reading.role.part_scale.y};
  std::vector<Bone>& bones = reading.character.bones;
  bones.push_back({.id = part_bone(id),
                   .parent = joint,
                   .rest = {at.x, at.y, number_or(part, "rot"), scale.x, scale.y}});
  const auto moves_pivot = [&](const auto& named) {
    return named.second.numbers.contains({pivot_bone(id), Property::x});
  };
  if (std::ranges::any_of(reading.stances, moves_pivot)) {
    bones.push_back({.id = pivot_bone(id), .parent = part_bone(id)});
  }
  return {bones.back().id, point_or(part, "pivot"), scale};
}

void read_part(const std::string& id, JsonReader part, Reading& reading) {
  const std::string image = text_or(part, "image");
  const Art& art = load_art(image, part, reading);
  const std::string joint = text_or(part, "parent_joint", "root");
  if (find_by_id(reading.character.bones, joint) == nullptr) {
    reading.losses.add("a part whose joint does not exist is not drawn", id);
    return;
  }
  const Mount& mount = reading.mounts[id] = mount_part(id, joint, part, reading);
  reading.sheets.push_back({.id = id, .base = id, .z = number_or(part, "z")});
  reading.character.parts.push_back(
      {.id = id,
       .color = {.opacity = std::clamp(number_or(part, "alpha", 1), 0.0F, 1.0F)},
       .variant = flag_or(part, "visible", true) ? "default" : ""});
  add_quad({.part = id, .geometry = id}, art, mount.bone, mount.pivot, reading);
}

// Overlays at one height above one part share a sheet, on which the last put on is in front.
std::string sheet_above(const std::string& base, float rise, Reading& reading) {
  const std::string id = base + (rise < 0 ? " " : " +") + number_text(rise);
  if (find_by_id(reading.sheets, id) == nullptr) {
    reading.sheets.push_back({id, base, find_by_id(reading.sheets, base)->z + rise, rise});
    Part part = *find_by_id(reading.character.parts, base);
    part.id = id;
    reading.character.parts.push_back(std::move(part));
  }
  return id;
}

void read_overlay_part(const std::string& overlay, const std::string& part, JsonReader entry,
                       Reading& reading) {
  static const Json defaults = JsonObject();
  const JsonReader settings = entry.json() == Json(true) ? JsonReader(defaults) : entry;
  const std::string file = text_or(settings, "path", part + ".png");
  const auto found = reading.mounts.find(part);
  if (found == reading.mounts.end()) {
    reading.losses.add("an overlay's picture for a part that does not exist is left out",
                       overlay + "/" + part);
    return;
  }
  if (given(settings, "fill")) {
    reading.losses.add("an overlay's fill is drawn once, not tiled, scrolled or clipped", overlay);
  }
  const bool replaces = flag_or(settings, "replace");
  if (replaces) {
    reading.character.meshes.push_back({.part = part, .outfit = overlay});
  }
  // An offset is in the canvas's pixels, whatever the part's scale.
  const auto unscaled = [&](std::string_view key, float scale) {
    return scale == 0 ? 0 : number_or(settings, key) / std::abs(scale);
  };
  const auto& [bone, pivot, scale] = found->second;
  const Vec2 offset = {unscaled("x_offset", scale.x), unscaled("y_offset", scale.y)};
  add_quad({.part = sheet_above(part, number_or(settings, "z_delta", replaces ? 0 : 1), reading),
            .geometry = overlay + "/" + part,
            .outfit = overlay,
            .extra = true},
           load_art("overlays/" + overlay + "/" + file, entry, reading), bone, pivot - offset,
           reading);
}

void sort_parts(Reading& reading) {
  std::vector<Part> sorted;
  for (const std::string& id : drawing_order(reading, {})) {
    sorted.push_back(*find_by_id(reading.character.parts, id));
  }
  reading.character.parts = std::move(sorted);
}

void read_document(const std::string& name, void (*stage)(JsonReader, Reading&), Reading& reading) {
  if (reading.folder.has(name)) {
    const std::string text = reading.folder.text(name);
    within(name, [&] {
      const Json document = parse_json(text);
      stage(JsonReader(document), reading);
    });
    remember(reading.character, name, text);
  }
}

}  // namespace

void read_joints_and_parts(JsonReader root, Reading& reading) {
  reading.character.canvas = canvas_or(root, {1000, 1400});
  read_joints(root, reading);
  for (const auto& [name, part] : members_of(root, "parts")) {
    read_part(std::string(name), part, reading);
  }
  const std::optional<JsonReader> border = given(root, "border");
  if (border && flag_or(*border, "enabled") && !reading.role.attached) {
    Rgba color = color_or_black(*border, "color");
    color.a = 255;
    reading.character.outline = {std::max(number_or(*border, "width", 3), 0.0F), color};
  }
}

void read_overlays(JsonReader root, Reading& reading) {
  for (const auto& [name, overlay] : root.members()) {
    reading.character.outfits.push_back({std::string(name), text_or(overlay, "_slot")});
    for (const auto& [part, entry] : overlay.members()) {
      if (part != "_slot") {
        read_overlay_part(std::string(name), std::string(part), entry, reading);
      }
    }
  }
}

Vec2 root_position(const Reading& reading) {
  if (reading.roots.empty()) {
    return {};
  }
  const Transform& rest = find_by_id(reading.character.bones, reading.roots[0])->rest;
  return {rest.x, rest.y};
}

std::vector<std::string> drawing_order(const Reading& reading,
                                       const std::map<std::string, float>& z) {
  std::vector<Sheet> sheets = reading.sheets;
  for (Sheet& sheet : sheets) {
    if (const auto moved = z.find(sheet.base); moved != z.end()) {
      sheet.z = moved->second + sheet.rise;
    }
  }
  std::ranges::stable_sort(sheets, {}, &Sheet::z);
  std::vector<std::string> ids(sheets.size());
  std::ranges::transform(sheets, ids.begin(), &Sheet::id);
  return ids;
}

Reading read_rig(std::string_view text, const ImportFolder& folder, const Role& role,
                 Losses& losses) {
  Reading reading = {folder, losses, role, parse_json(text)};
  remember(reading.character, "rig.json", text);
  read_document("poses.json", read_poses, reading);
  read_joints_and_parts(JsonReader(reading.rig), reading);
  read_document("overlays.json", read_overlays, reading);
  read_document("attachments.json", read_attachments, reading);
  place_quads(reading.character);
  sort_parts(reading);
  finish_poses(reading);
  read_document("animations.json", read_animations, reading);
  note_differences(reading);
  return reading;
}

}  // namespace pliant::cutout
