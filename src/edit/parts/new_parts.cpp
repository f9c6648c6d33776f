// Splitting a part, and adding one. Both make limbs as those of a rigged sheet are.
#include <format>

#include "character/lookup.hpp"
#include "character/names.hpp"
#include "character/sheet/kit.hpp"
#include "edit/parts/art.hpp"
#include "edit/parts/layout.hpp"
#include "edit/parts/naming.hpp"
#include "edit/references.hpp"
#include "edit/removal.hpp"
#include "geometry/rounding.hpp"
#include "pixels/mask.hpp"
#include "pixels/rect.hpp"

namespace pliant::edit {
namespace {

// Adds all but the parts. `frame` takes the kit's canvas to the world.
void adopt_kit(Character& character, Character kit, const std::string& parent,
               const Affine& frame) {
  const RestPose pose = rest_pose_of(character);
  const Affine above = parent.empty() ? Affine() : pose.at(parent).world;
  if (!parent.empty() && pose.at(parent).tip == Vec2{}) {
    get_by_id(character.bones, parent, "bone").length = 0;  // else it would reach to the first limb
  }
  for (Bone& bone : std::span(kit.bones).subspan(1)) {
    bone.parent = parent;
    bone.rest = transform_giving(frame * to_affine(bone.rest), above, bone.rest);
    character.bones.push_back(std::move(bone));
  }
  std::ranges::move(kit.meshes, std::back_inserter(character.meshes));
  std::ranges::move(kit.art, std::back_inserter(character.art));
  std::ranges::move(kit.geometries, std::back_inserter(character.geometries));
}

std::vector<sheets::KitLimb> limbs_of_part(const Character& character, const PartLayout& layout) {
  const Art& art = get_by_id(character.art, layout.mesh->art, "art");
  const Rect shown = intersection(enclosing(layout.box), whole(art.image));
  std::vector<sheets::Cutting> cuttings = sheets::cut_limbs(cropped(art.image, shown));
  if (cuttings.size() < 2) {
    throw Error("this part is all one piece", "leave a gap of transparent pixels between pieces");
  }
  for (sheets::Cutting& cutting : cuttings) {
    cutting.place.x += shown.x;
    cutting.place.y += shown.y;
  }
  std::vector<sheets::KitLimb> limbs = sheets::with_bones(std::move(cuttings));
  const std::string stem = character.parts.size() == 1
                               ? "limb"
                               : name_of(get_by_id(character.parts, layout.mesh->part, "part"));
  int number = 0;
  for (sheets::KitLimb& limb : limbs) {
    do {
      limb.id = std::format("{}_{:02}", stem, ++number);
    } while (free_part_id(character, limb.id) != limb.id);
  }
  return limbs;
}

// The pieces answer to all that the whole did. What can name only one names the front one.
void pass_on_references(Character& character, const std::string& part,
                        const std::vector<std::string>& pieces) {
  const auto copy_for_pieces = [&](auto& holders) {
    for (auto holder : std::vector(holders)) {
      if (owner_of(holder.channel.property) == Kind::part && holder.channel.target == part) {
        for (const std::string& piece : std::span(pieces).first(pieces.size() - 1)) {
          holder.channel.target = piece;
          holders.push_back(holder);
        }
      }
    }
  };
  for_each_pose(character, copy_for_pieces);
  std::ranges::for_each(character.clips, copy_for_pieces, &Clip::tracks);
  for_each_id(character, Kind::part,
              [&](std::string& id) { id = id == part ? pieces.back() : id; });
}

}  // namespace

std::vector<std::string> split_part(Character& character, const std::string& part, Notes& notes) {
  const PartLayout layout = layout_of(layouts_of(character, rest_pose_of(character)), part);
  const Mesh whole_mesh = *layout.mesh;
  if (whole_mesh.art.empty() || std::ranges::count(character.meshes, part, &Mesh::part) > 1) {
    throw Error("only a part with a single picture can be split",
                "remove its other variants and what outfits add to it");
  }
  Character kit = sheets::build_kit({}, limbs_of_part(character, layout));
  if (layout.shares.size() > 1 ||
      !get_by_id(character.geometries, whole_mesh.geometry, "geometry").deforms.empty()) {
    notes.emplace_back("the pieces have new meshes, without the old weights and deforms");
  }

  const auto place = std::ranges::find(character.parts, part, &Part::id);
  std::vector<std::string> ids;
  std::vector<Part> pieces;
  for (Mesh& mesh : kit.meshes) {
    Part& piece = pieces.emplace_back(*place);
    piece.id = ids.emplace_back(mesh.part);
    piece.name.clear();
    mesh.variant = whole_mesh.variant;
    mesh.outfit = whole_mesh.outfit;
    mesh.color = whole_mesh.color;
  }
  character.parts.insert(character.parts.erase(place), pieces.begin(), pieces.end());
  remove_meshes(character, [&](const Mesh& mesh) { return mesh.part == part; });
  adopt_kit(character, std::move(kit), layout.carrier, layout.frame);
  pass_on_references(character, part, ids);
  return ids;
}

std::string add_part(Character& character, const std::string& name, const Image& picture,
                     std::optional<Vec2> centre) {
  const Rect painted = extent(alpha_mask(picture, 1));
  if (painted.empty()) {
    throw Error("nothing is visible in the picture", "choose one that shows something");
  }
  // A picture as large as the canvas is a layer of it, and knows its place.
  const Rect& canvas = character.canvas;
  const bool is_layer = picture.width == canvas.width && picture.height == canvas.height;

  const Vec2 corner = is_layer
                          ? top_left(canvas)
                          : rounded(centre.value_or(middle_of(canvas)) - middle_of(painted), 0);

  const Rect kept = grown(painted, 2);  // room for the filtered edge
  std::vector<sheets::KitLimb> limbs = sheets::with_bones({{kept, cropped(picture, kept)}});
  std::string id = free_part_id(character, name.empty() ? "part" : name);
  limbs[0].id = id;
  const auto root = std::ranges::find(character.bones, "", &Bone::parent);
  adopt_kit(character, sheets::build_kit({}, std::move(limbs)),
            root == character.bones.end() ? "" : std::string(root->id), {.origin = corner});
  character.parts.push_back({.id = id});
  return id;
}

}  // namespace pliant::edit
