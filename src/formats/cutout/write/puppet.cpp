#include "formats/cutout/write/puppet.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include <pliant/bake.hpp>

#include "character/names.hpp"
#include "formats/cutout/folder.hpp"
#include "runtime/draw/depth.hpp"

namespace pliant::cutout {
namespace {

// renpy-rigging draws no alpha, so a part that has faded further than this is hidden as well.
constexpr float least_alpha = 0.5F;

// A part that is fainter than this at rest is one that fades in, and its picture is kept whole.
constexpr float unseen_opacity = 0.05F;

// A part that is flatter than this is hidden, since a pose's scale can only multiply.
constexpr float least_scale = 0.005F;

// An actor gives the vertices of only those meshes that it shows.
std::vector<Vec2> skinned(const Geometry& geometry, const Puppet& puppet, const Actor& actor) {
  std::vector<float> amounts;
  amounts.reserve(geometry.deforms.size());
  for (const Deform& deform : geometry.deforms) {
    amounts.push_back(actor.value(Property::weight, puppet.rig.find(Kind::deform, deform.id)));
  }
  std::vector<Vec2> vertices;
  std::size_t influences = 0;
  for (std::size_t vertex = 0; vertex < geometry.vertices.size(); ++vertex) {
    Vec2 sum;
    float total = 0;
    for (const Influence& influence : geometry.weights[vertex]) {
      const int bone = puppet.skeleton.index_of.at(influence.bone);
      const Affine to_bone = inverse(puppet.skeleton.rest[bone]);
      Vec2 point = influence.local.value_or(to_bone * geometry.vertices[vertex]);
      for (std::size_t i = 0; i < amounts.size(); ++i) {
        const Deform& deform = geometry.deforms[i];
        point += (deform.local ? deform.offsets[influences]
                               : transform_vector(to_bone, deform.offsets[vertex])) *
                 amounts[i];
      }
      sum += actor.bone_world(bone) * point * influence.weight;
      total += influence.weight;
      ++influences;
    }
    vertices.push_back(sum / total);
  }
  return vertices;
}

// A pixel that, drawn normally, does about what it did: light on the dark, or shade on the light.
Rgba as_painted(Rgba pixel, const Color& tint, BlendMode blend) {
  const auto share = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
  std::array color = {share(pixel.r) * tint.red, share(pixel.g) * tint.green,
                      share(pixel.b) * tint.blue};
  float cover = 1;
  if (blend != BlendMode::normal) {
    const float idle = blend == BlendMode::multiply ? 1 : 0;
    cover = blend == BlendMode::multiply ? 1 - std::ranges::min(color) : std::ranges::max(color);
    for (float& value : color) {
      value = cover > 0 ? idle + (value - idle) / cover : idle;
    }
  }
  const auto byte = [](float value) {
    return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0F, 1.0F) * 255));
  };
  return {byte(color[0]), byte(color[1]), byte(color[2]),
          byte(share(pixel.a) * tint.opacity * cover)};
}

std::vector<Piece> pieces_of(const Card& card, const Puppet& puppet, const Actor& actor) {
  const Character& character = puppet.character;
  const Mesh& mesh = *card.mesh;
  const Part& part = character.parts[card.part];
  const Art& art = *find_by_id(character.art, mesh.art);
  std::vector<Vec2> uvs = mesh.uvs.empty() ? leader_of(character, mesh).uvs : mesh.uvs;
  for (std::size_t i = uvs.size(); i < card.geometry->vertices.size(); ++i) {
    uvs.push_back(card.geometry->vertices[i] - art.origin);
  }
  const Color tint = {mesh.color.red * part.color.red, mesh.color.green * part.color.green,
                      mesh.color.blue * part.color.blue, mesh.color.opacity * card.opacity};
  Image painted = art.image;
  for (Rgba& pixel : painted.values) {
    pixel = as_painted(pixel, tint, part.blend);
  }
  std::vector<std::string> bones(puppet.skeleton.bones.size());
  std::ranges::transform(puppet.skeleton.bones, bones.begin(), &Bone::id);
  const std::vector<Vec2> vertices = skinned(*card.geometry, puppet, actor);
  Cloth cloth = {*card.geometry, painted, uvs, vertices, {}, bones};
  const Part* mask = find_by_id(character.parts, part.mask);
  if (mask != nullptr && own_mesh(character, mask->id, mask->variant) != nullptr) {
    const auto index = static_cast<int>(mask - character.parts.data());
    cloth.is_shown = [&actor, index](Vec2 point) { return actor.part_contains(index, point); };
  }
  return cut_into_pieces(cloth);
}

// Its pivot is on its joint, where an artist would put it, unless that is far from the picture.
void pin_card(Card& card, const Puppet& puppet, const Actor& actor) {
  const Affine joint = joint_frame(actor, card.joint);
  const Transform fit = fit_piece(card.piece, skinned(*card.geometry, puppet, actor), 0);
  const Vec2 on_joint = inverse(to_affine(fit)) * joint.origin + card.piece.middle;
  const Image& picture = card.piece.picture;
  const bool is_near = distance(on_joint, card.piece.middle) <
                       static_cast<float>(std::max(picture.width, picture.height));
  card.pivot = is_near ? on_joint : card.piece.middle;
  const float half_turn = fit.scale_x < 0 && fit.scale_y < 0 ? 180 : 0;
  card.rotation = wrap_degrees(fit.rotation + half_turn - angle_of(joint.x_axis));
}

// What all the cards of a mesh share.
Card card_of(const Mesh& mesh, const Character& character, Actor& probe) {
  const Part* part = find_by_id(character.parts, mesh.part);
  Card card = {.name = name_of(*part),
               .mesh = &mesh,
               .geometry = find_by_id(character.geometries, leader_of(character, mesh).geometry),
               .part = static_cast<int>(part - character.parts.data())};
  card.name += mesh.variant == part->variant ? "" : " " + mesh.variant;
  card.name += mesh.outfit.empty() ? "" : " " + mesh.outfit;
  probe.set_variant(card.part, mesh.variant);
  probe.update(0);
  card.variant = probe.value(Property::variant, card.part);
  const float opacity = probe.value(Property::opacity, card.part);
  card.opacity = opacity > unseen_opacity ? std::min(opacity, 1.0F) : 1;
  return card;
}

void note_drawing(const Card& card, std::size_t pieces, const Part& part, Losses& losses) {
  const Geometry& geometry = *card.geometry;
  const auto bends = [&](const std::vector<Influence>& influences) {
    return influences.size() > 1 || influences[0].bone != geometry.weights[0][0].bone;
  };
  if (pieces > 1) {
    losses.add("a mesh that bends is cut into stiff pieces", name_of(part));
  } else if (!geometry.deforms.empty() || std::ranges::any_of(geometry.weights, bends)) {
    losses.add("a mesh that bends only moves, turns and scales", name_of(part));
  }
  if (part.blend != BlendMode::normal) {
    losses.add("a blend mode becomes plain transparency", name_of(part));
  }
  if (!part.mask.empty()) {
    losses.add("a mask is cut out of the picture as it lies at rest", name_of(part));
  }
}

// In the runtime's order.
void rank_cards(const Puppet& puppet, const Actor& actor, std::vector<CardState>& states) {
  std::vector<std::tuple<int, int, bool, std::size_t>> order;
  for (std::size_t i = 0; i < puppet.cards.size(); ++i) {
    const Card& card = puppet.cards[i];
    const int moved = whole_depth(actor.value(Property::depth, card.part)) + card.mesh->depth;
    order.emplace_back(place_in_order(card.part, moved), card.part, card.mesh->extra, i);
  }
  std::ranges::sort(order);
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    states[std::get<3>(order[rank])].rank = static_cast<int>(rank);
  }
}

CardState state_of_card(const Card& card, std::span<const Vec2> vertices, const Actor& actor) {
  const Affine joint = joint_frame(actor, card.joint);
  const float turn = angle_of(joint.x_axis);
  const Transform fit = fit_piece(card.piece, vertices, turn + card.rotation);
  const Vec2 at = inverse(joint) * (to_affine(fit) * (card.pivot - card.piece.middle));
  CardState state = {{at.x, at.y, fit.rotation - turn, fit.scale_x, fit.scale_y}};
  state.alpha = std::clamp(actor.value(Property::opacity, card.part) / card.opacity, 0.0F, 1.0F);
  const bool is_flat = std::min(std::abs(fit.scale_x), std::abs(fit.scale_y)) < least_scale;
  state.visible = actor.value(Property::variant, card.part) == card.variant && !is_flat &&
                  state.alpha >= least_alpha;
  if (is_flat) {
    state.place.scale_x = std::copysign(std::max(std::abs(fit.scale_x), least_scale), fit.scale_x);
    state.place.scale_y = std::copysign(std::max(std::abs(fit.scale_y), least_scale), fit.scale_y);
  }
  return state;
}

// What is keyed on takes off its rivals, which the format does only when a script puts it on.
std::map<std::string, bool> keyed_dress(const auto& things, Property property, const Actor& actor) {
  std::map<std::string, bool> keyed;
  for (std::size_t i = 0; i < things.size(); ++i) {
    const float value = actor.value(property, static_cast<int>(i));
    for (const auto& rival : things) {
      if (value >= 0.5F && !rival.group.empty() && rival.group == things[i].group) {
        keyed[rival.id] = false;
      }
    }
    if (value >= 0) {
      keyed[things[i].id] = value >= 0.5F;
    }
  }
  return keyed;
}

}  // namespace

Affine joint_frame(const Actor& actor, int bone) {
  const Affine world = actor.bone_world(bone);
  return to_affine({world.origin.x, world.origin.y, angle_of(world.x_axis)});
}

Actor resting_actor(const Puppet& puppet) {
  Actor actor(puppet.rig);
  actor.reset_to_rest();
  actor.set_springs(false);
  actor.set_placement(puppet.placement);
  actor.update(0);
  return actor;
}

Puppet make_puppet(const Character& character, const Affine& placement, Vec2 anchor,
                   Losses& losses) {
  Puppet puppet = {character, bake(character).rig, make_skeleton(character.bones), placement,
                   anchor};
  const Actor actor = resting_actor(puppet);
  Actor probe = resting_actor(puppet);
  std::set<std::string> names;
  for (const Mesh& mesh : character.meshes) {
    if (!mesh.clips_until.empty()) {
      losses.add("clipping is left out", mesh.part);
    }
    if (mesh.art.empty()) {
      continue;
    }
    const Card shared = card_of(mesh, character, probe);
    std::vector<Piece> pieces = pieces_of(shared, puppet, actor);
    note_drawing(shared, pieces.size(), character.parts[shared.part], losses);
    for (Piece& piece : pieces) {
      Card& card = puppet.cards.emplace_back(shared);
      card.joint = puppet.skeleton.index_of.at(piece.bone);
      card.name += pieces.size() > 1 ? " " + name_of(*puppet.skeleton.bones[card.joint]) : "";
      while (!names.insert(card.name).second) {
        card.name += "'";
      }
      card.piece = std::move(piece);
      pin_card(card, puppet, actor);
    }
  }
  return puppet;
}

PuppetState state_of(const Puppet& puppet, const Actor& actor) {
  PuppetState state;
  for (std::size_t bone = 0; bone < puppet.skeleton.parents.size(); ++bone) {
    const int parent = puppet.skeleton.parents[bone];
    const Affine above = parent < 0 ? Affine{.origin = puppet.anchor} : joint_frame(actor, parent);
    const Affine local = inverse(above) * joint_frame(actor, static_cast<int>(bone));
    state.joints.push_back({local.origin.x, local.origin.y, angle_of(local.x_axis)});
  }
  std::map<const Geometry*, std::vector<Vec2>> posed;
  for (const Card& card : puppet.cards) {
    const auto [vertices, is_new] = posed.try_emplace(card.geometry);
    if (is_new) {
      vertices->second = skinned(*card.geometry, puppet, actor);
    }
    state.cards.push_back(state_of_card(card, vertices->second, actor));
  }
  rank_cards(puppet, actor, state.cards);

  const std::vector<Prop>& props = puppet.character.props;
  state.overlays = keyed_dress(puppet.character.outfits, Property::worn, actor);
  state.attached = keyed_dress(props, Property::attached, actor);
  for (int i = 0; std::cmp_less(i, props.size()); ++i) {
    const std::vector<NamedPose>& poses = find_by_id(puppet.character.rigs, props[i].rig)->poses;
    const auto pose = static_cast<int>(actor.value(Property::pose, i));
    if (pose >= 0 && std::cmp_less(pose, poses.size())) {
      state.prop_poses[props[i].id] = poses[pose].id;
    }
  }
  return state;
}

}  // namespace pliant::cutout
