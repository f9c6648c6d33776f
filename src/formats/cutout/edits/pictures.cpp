// Says a character's meshes as the pictures of parts and of overlays.
#include <algorithm>

#include "formats/cutout/edits/stiff.hpp"
#include "formats/cutout/edits/terms.hpp"
#include "geometry/rounding.hpp"

namespace pliant::cutout {
namespace {

constexpr const char* blank_art = "(blank)";

// Of pixels: an overlay that lies this near to its part lies on it.
constexpr float same_place = 0.1F;

// A part that has been mounted on the bones that its mesh was bound to.
struct Base {
  std::string part;
  Affine to_pixels;  // from the space that its mesh was bound in
};

struct Mounter {
  Translation& translation;
  Terms& terms;
  Character& character;
  std::map<std::string, Base> bases;  // by that bone
};

bool is_blank(const Image& picture) {
  return std::ranges::all_of(picture.values, [](Rgba pixel) { return pixel.a == 0; });
}

bool is_plain(const Mesh& mesh) {
  return mesh.variant == Mesh().variant && as_channels(mesh.color) == as_channels(Color()) &&
         mesh.clips_until.empty() && (!mesh.extra || !mesh.outfit.empty());
}

bool is_on_own_bone(const std::string& part, const std::string& bone) {
  return bone == part_bone(part) || bone == pivot_bone(part);
}

// Gives the part bones of its own, and says where on those its picture then lies.
std::optional<Stiff> with_own_bones(const std::string& part, const Stiff& stiff, Mounter& mounter) {
  if (is_on_own_bone(part, stiff.bone)) {
    return stiff;
  }
  if (find_by_id(mounter.character.bones, part_bone(part)) != nullptr) {
    return std::nullopt;
  }
  const std::optional<std::string> other = part_carried_by(stiff.bone, mounter.translation);
  if (!other) {
    mounter.character.bones.push_back({.id = part_bone(part), .parent = stiff.bone});
    return Stiff{part_bone(part), stiff.frame};
  }
  copy_part_bones(*other, part, mounter.character);
  const auto base = mounter.bases.find(stiff.bone);
  if (base == mounter.bases.end()) {
    return Stiff{stiff.bone == part_bone(*other) ? part_bone(part) : pivot_bone(part), stiff.frame};
  }
  const Affine on_bone = {.origin = -mounter.terms.mountings.at(*other).pivot};
  return Stiff{part_bone(part), on_bone * base->second.to_pixels * stiff.frame};
}

// `shown` is the picture that `stiff` is of.
bool mount(const std::string& part, const std::string& art, const Image& shown, const Stiff& stiff,
           Mounter& mounter) {
  std::optional<Stiff> own = with_own_bones(part, stiff, mounter);
  if (!own || mounter.terms.mountings.contains(part)) {
    return false;
  }
  if (own->bone == pivot_bone(part)) {
    Transform& pivot = find_by_id(mounter.character.bones, own->bone)->rest;
    own->frame = to_affine(std::exchange(pivot, {})) * own->frame;
  }
  const bool is_upright = only_shifts(own->frame, shown);
  if (!is_upright && !fold_into_part(part, own->frame, mounter.character)) {
    return false;
  }
  const Vec2 pivot = is_upright ? -own->frame.origin : inverse(own->frame).origin;
  mounter.terms.mountings[part] = {art, pliant::rounded(pivot, 3)};
  if (is_on_own_bone(part, stiff.bone)) {
    mounter.bases[stiff.bone] = {part, inverse(stiff.frame)};
  }
  return true;
}

// What poses do to a part, but for its place in the order.
std::vector<Settings> looks_of(const std::string& part, const Character& character) {
  const Part& own = *find_by_id(character.parts, part);
  std::vector<Settings> looks = {settings_of(Pose{{{"", Property::opacity}, own.color.opacity},
                                                  {{"", Property::variant}, 0, own.variant}})};
  for (const NamedPose& pose : character.poses) {
    Pose look;
    for (const auto& [channel, value, name] : pose.deltas) {
      if (channel.target == part && owner_of(channel.property) == Kind::part &&
          channel.property != Property::depth) {
        look.push_back({{"", channel.property}, value, name});
      }
    }
    looks.push_back(settings_of(look));
  }
  return looks;
}

// The part that the piece can be an overlay of, as it lies, and its offset on that.
std::optional<std::pair<Level, Vec2>> place_as_cover(const Mesh& mesh, const Stiff& stiff,
                                                     const Mounter& mounter) {
  const auto base = mounter.bases.find(stiff.bone);
  if (base == mounter.bases.end()) {
    return std::nullopt;
  }
  const Level level = {base->second.part, mesh.outfit};
  const Affine on_base = base->second.to_pixels * stiff.frame;
  if (mounter.terms.covers.contains(level) ||
      !only_shifts(on_base, mounter.terms.picture(mesh.art))) {
    return std::nullopt;
  }
  // Version 0.4 has no offsets, so only a file that has one already gets to keep it.
  const Terms* before = mounter.translation.before;
  Vec2 offset = before == nullptr ? on_base.origin : Vec2{};
  if (before != nullptr && before->covers.contains(level)) {
    offset = before->covers.at(level).offset;
  }
  return distance(offset, on_base.origin) < same_place ? std::optional(std::pair(level, offset))
                                                       : std::nullopt;
}

// A blank part that lies where the piece does, and shows when the piece's part does.
std::optional<std::string> add_carrier(const Mesh& mesh, const Stiff& stiff, Mounter& mounter) {
  Character& character = mounter.character;
  Part part = *find_by_id(character.parts, mesh.part);
  const auto base = mounter.bases.find(stiff.bone);
  part.id = (base == mounter.bases.end() ? mesh.part : base->second.part) + " " + mesh.outfit;
  while (find_by_id(character.parts, part.id) != nullptr) {
    part.id += "'";
  }
  for (NamedPose& pose : character.poses) {
    for (const auto& [channel, value, name] : Pose(pose.deltas)) {
      if (channel.target == mesh.part && owner_of(channel.property) == Kind::part) {
        pose.deltas.push_back({{part.id, channel.property}, value, name});
      }
    }
  }
  character.parts.push_back(part);
  const bool is_mounted =
      mount(part.id, blank_art, mounter.terms.picture(mesh.art), stiff, mounter);
  return is_mounted ? std::optional(part.id) : std::nullopt;
}

std::optional<Levels> add_cover(const Mesh& mesh, const Stiff& stiff, Mounter& mounter) {
  if (const auto place = place_as_cover(mesh, stiff, mounter)) {
    const auto& [level, offset] = *place;
    mounter.terms.covers[level] = {.art = mesh.art, .offset = offset};
    if (mounter.translation.before != nullptr && mesh.part != level.part &&
        !std::ranges::equal(looks_of(mesh.part, mounter.character),
                            looks_of(level.part, mounter.character), is_same_pose)) {
      mounter.translation.losses.add("an overlay shows and fades only with its part",
                                     level.outfit + "/" + level.part);
    }
    return is_blank(mounter.terms.picture(mesh.art)) ? Levels() : Levels{level};
  }
  const std::optional<std::string> carrier = add_carrier(mesh, stiff, mounter);
  if (!carrier) {
    return std::nullopt;
  }
  mounter.terms.covers[{*carrier, mesh.outfit}] = {.art = mesh.art, .replaces = true};
  return Levels{{*carrier}, {*carrier, mesh.outfit}};
}

// Parts that are on their own bones come first, since all else is placed by them.
bool mount_meshes(std::vector<Levels>& levels, Mounter& mounter) {
  const std::vector<Mesh>& meshes = mounter.character.meshes;
  const Skeleton skeleton = make_skeleton(mounter.character.bones);
  std::vector<std::tuple<int, std::size_t, Stiff>> queue;
  for (std::size_t i = 0; i < meshes.size(); ++i) {
    const Mesh& mesh = meshes[i];
    const std::optional<Stiff> stiff = as_stiff(mesh, mounter.character, skeleton);
    const bool only_hides = mesh.art.empty() && !mesh.outfit.empty() && !mesh.extra;
    if (!is_plain(mesh) || !(stiff || only_hides)) {
      return false;
    }
    if (stiff) {
      const int turn = is_on_own_bone(mesh.part, stiff->bone) ? 0 : 1;
      queue.emplace_back(mesh.outfit.empty() ? turn : 2, i, *stiff);
    }
  }
  std::ranges::stable_sort(queue, {}, [](const auto& entry) { return std::get<0>(entry); });
  for (const auto& [turn, index, stiff] : queue) {
    const Mesh& mesh = meshes[index];
    std::optional<Levels> own;
    if (!mesh.outfit.empty()) {
      own = add_cover(mesh, stiff, mounter);
    } else if (mount(mesh.part, mesh.art, mounter.terms.picture(mesh.art), stiff, mounter)) {
      own = Levels{{mesh.part}};
    }
    if (!own) {
      return false;
    }
    levels[index] = *own;
  }
  return true;
}

// Those that only held overlays or the places of props. False if one does more than that.
bool drop_helper_parts(Terms& terms) {
  Character& character = terms.character;
  const auto is_helper = [&](const std::string& part) { return !terms.mountings.contains(part); };
  for (const Part& part : character.parts) {
    const auto& [red, green, blue, opacity] = part.color;
    const bool is_tinted = red != 1 || green != 1 || blue != 1;
    if (is_helper(part.id) &&
        (is_tinted || part.blend != BlendMode::normal || !part.mask.empty())) {
      return false;
    }
  }
  std::erase_if(character.parts, [&](const Part& part) { return is_helper(part.id); });
  for (NamedPose& pose : character.poses) {
    std::erase_if(pose.deltas, [&](const Delta& delta) {
      const auto& [target, property] = delta.channel;
      const bool follows = property == Property::opacity || property == Property::variant ||
                           property == Property::depth;
      return follows && is_helper(target);
    });
  }
  return true;
}

}  // namespace

bool mount_pictures(Translation& translation) {
  Terms& terms = translation.terms;
  Character& character = terms.character;
  character.art.push_back({blank_art, Image(1, 1)});
  Mounter mounter = {translation, terms, character};
  std::vector<Levels> levels(character.meshes.size());
  if (!mount_meshes(levels, mounter)) {
    return false;
  }
  for (const Mesh& mesh : character.meshes) {
    // An overlay can only hide a part by replacing it with a picture.
    if (!mesh.outfit.empty() && !mesh.extra && terms.mountings.contains(mesh.part)) {
      terms.covers.try_emplace({mesh.part, mesh.outfit}, Cover{blank_art}).first->second.replaces =
          true;
    }
  }
  find_orders(levels, translation);
  character.meshes.clear();
  character.geometries.clear();
  return drop_helper_parts(terms);
}

}  // namespace pliant::cutout
