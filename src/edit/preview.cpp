#include "edit/preview.hpp"

#include <algorithm>
#include <utility>

#include <pliant/bake.hpp>

#include "character/assets.hpp"
#include "character/bake/numbering.hpp"
#include "character/bake/tables.hpp"
#include "character/lookup.hpp"
#include "character/names.hpp"
#include "edit/references.hpp"

namespace pliant::edit {
namespace {

constexpr float faint_opacity = 0.2F;

// A bone's keys count from its rest transform.
float value_from_key(const Transform& rest, Property property, float key) {
  switch (property) {
    case Property::x:
      return rest.x + key;
    case Property::y:
      return rest.y + key;
    case Property::rotation:
      return rest.rotation + key;
    case Property::scale_x:
      return rest.scale_x * key;
    case Property::scale_y:
      return rest.scale_y * key;
    case Property::shear_x:
      return rest.shear_x + key;
    case Property::shear_y:
      return rest.shear_y + key;
    default:
      return key;
  }
}

// The view outlives edits, such as one that gives a prop another character.
bool names_what_prop_lacks(const Numbering& numbering, const Channel& channel,
                           const std::string& name) {
  if (owner_of(channel.property) != Kind::prop || name.empty()) {
    return false;
  }
  return !has_id(*numbering.rig_of_prop(channel.target).character,
                 channel.property == Property::clip ? Kind::clip : Kind::pose, name);
}

Rig without_grids(const Rig& rig) {
  RigDraft draft = draft_of(rig.data());
  draft.grids.clear();
  return Rig::load(write_rig(draft)).value_or(rig);
}

}  // namespace

void Preview::bake(const Character& character, int art_revision) {
  pack(character, art_revision);
  const Numbering numbering = number(character);
  rig_ = bake_rig(numbering, atlas_, SoundFiles::left_empty, curves_);

  for (std::size_t kind = 0; kind < indices_.size(); ++kind) {
    indices_[kind].clear();
    for (const auto& [id, place] : numbering.ids[kind]) {
      indices_[kind].emplace(id, place);
    }
  }
  for (int layer = 0; const Layer& each : character.layers) {
    indices_[static_cast<std::size_t>(Kind::layer)].emplace(each.id, layer++);
  }
  actor_ = staged_actor(*rig_);
  restart(character);
}

void Preview::clear() {
  actor_.reset();
  ghost_.reset();
}

void Preview::pack(const Character& character, int art_revision) {
  const std::vector<const Art*> used = used_art(character);
  std::vector<std::size_t> places;
  for (std::size_t place = 0; const auto& [id, art] : all_art(character)) {
    if (places.size() < used.size() && used[places.size()] == art) {
      places.push_back(place);
    }
    ++place;
  }
  if (places != packed_art_ || art_revision != packed_revision_) {
    atlas_ = pack_atlas(used, BakeOptions().max_page_size);
    packed_art_ = std::move(places);
    packed_revision_ = art_revision;
    ++atlas_revision_;
  }
}

Actor Preview::staged_actor(const Rig& rig) {
  const Staging& staging = view_.staging;
  Actor staged(staging.grids ? rig : without_grids(rig));
  if (!staging.animator) {
    staged.reset_to_rest();
  }
  layer_ = staged.add_layer();  // the character's own may be masked or additive
  staged.set_springs(staging.springs);
  staged.set_alive(staging.alive);
  for (const auto& [id, is_on] : staging.outfits) {
    staged.set_outfit(index(Kind::outfit, id), is_on);
  }
  for (const auto& [id, is_on] : staging.props) {
    staged.set_prop(index(Kind::prop, id), is_on);
  }
  for (const auto& [id, is_on] : staging.expressions) {
    staged.set_expression(index(Kind::expression, id), is_on);
  }
  if (!staging.constraints) {
    staged.hold(Property::strength, 0, 0);
  }
  return staged;
}

// A clip that stands still doesn't loop, so that its last key can be seen.
void Preview::start_clip(Actor& playing, bool is_playing, float seconds) const {
  const int clip = index(Kind::clip, view_.staging.clip);
  if (clip >= 0) {
    playing.play(clip, {.layer = layer_,
                        .speed = is_playing ? view_.speed : 0,
                        .loop = is_playing ? std::nullopt : std::optional(LoopMode::once)});
    if (seconds > 0) {  // else the cues at its start would be passed over
      playing.seek(layer_, seconds);
    }
  }
}

void Preview::restart(const Character& character) {
  ghost_.reset();
  start_clip(*actor_, view_.playing, time_);
  direct(character);
  actor_->reset_springs();
}

std::vector<Preview::Hold> Preview::holds_of_view(const Character& character,
                                                  const Rig& rig) const {
  std::vector<Hold> holds;
  for (const Part& part : character.parts) {
    if (!view_.focus.empty() && std::ranges::count(view_.focus, part.id) == 0) {
      holds.push_back(
          {Property::opacity, index(Kind::part, part.id), part.color.opacity * faint_opacity});
    }
  }
  for (const auto& [id, value] : view_.controls) {
    holds.push_back({Property::value, index(Kind::control, id), value});
  }
  std::optional<Numbering> numbering;  // few views need it
  for (const auto& [channel, value, name] : view_.held) {
    const std::optional<Kind> owner = owner_of(channel.property);
    const int place = owner ? index(*owner, channel.target) : 0;
    if (place >= 0 && takes_name(channel.property)) {
      if (!numbering) {
        numbering = number(character);
      }
      if (!names_what_prop_lacks(*numbering, channel, name)) {
        holds.push_back({channel.property, place, named_value(*numbering, channel, name)});
      }
    } else if (place >= 0) {
      const Transform rest = owner == Kind::bone ? rig.bone(place).rest : Transform();
      holds.push_back({channel.property, place, value_from_key(rest, channel.property, value)});
    }
  }
  return holds;
}

void Preview::direct(const Character& character) {
  holds_ = holds_of_view(character, actor_->rig());
  for (const Hold& hold : holds_) {
    actor_->hold(hold.property, hold.index, hold.value);
  }
  for (const auto& [id, weight] : view_.poses) {
    actor_->set_pose(index(Kind::pose, id), weight);
  }
  for (const auto& [id, value] : view_.parameters) {
    actor_->set_parameter(index(Kind::parameter, id), value);
  }
  for (const auto& [id, point] : view_.targets) {
    actor_->set_target(index(Kind::constraint, id), point);
  }
  hold_deforms();
  actor_->update(0);
}

void Preview::hold_deforms() {
  if (view_.deforms.empty()) {
    return;
  }
  for (const auto& [id, weight] : view_.deforms) {
    actor_->hold(Property::weight, index(Kind::deform, id), 0);
  }
  actor_->update(0);
  for (const auto& [id, weight] : view_.deforms) {
    if (const int deform = index(Kind::deform, id); deform >= 0) {
      const float from_grids = actor_->value(Property::weight, deform);
      holds_.push_back({Property::weight, deform, weight - from_grids});
      actor_->hold(Property::weight, deform, weight - from_grids);
    }
  }
}

void Preview::release() {
  for (const Hold& hold : holds_) {
    actor_->release(hold.property, hold.index);
  }
  for (const auto& [id, weight] : view_.poses) {
    actor_->set_pose(index(Kind::pose, id), 0);
  }
  for (const auto& [id, point] : view_.targets) {
    actor_->release_target(index(Kind::constraint, id));
  }
}

void Preview::show(const Character& character, View view) {
  if (!actor_) {
    view_ = std::move(view);
    return;
  }
  release();
  const View before = std::exchange(view_, std::move(view));
  if (before.staging != view_.staging) {
    actor_ = staged_actor(*rig_);
    restart(character);
    return;
  }
  if (before.playing != view_.playing || before.speed != view_.speed) {
    start_clip(*actor_, view_.playing, time_);
  }
  direct(character);
}

void Preview::seek(float seconds) {
  time_ = std::max(seconds, 0.0F);
  if (actor_) {
    start_clip(*actor_, view_.playing, time_);
    actor_->update(0);
  }
}

void Preview::step(float seconds) {
  actor_->update(seconds);
  if (const LayerStatus status = actor_->status(layer_); view_.playing && status.clip >= 0) {
    time_ = status.time;
  }
}

bool Preview::has_finished() const { return view_.playing && actor_->status(layer_).finished; }

const Actor& Preview::ghost(float seconds, float opacity) {
  if (!ghost_) {
    ghost_ = staged_actor(*rig_);
    ghost_->set_springs(false);
  }
  start_clip(*ghost_, false, seconds);
  ghost_->set_opacity(opacity);
  ghost_->update(0);
  return *ghost_;
}

int Preview::index(Kind kind, std::string_view id) const {
  const auto& indices = indices_[static_cast<std::size_t>(kind)];
  const auto found = indices.find(id);
  return found == indices.end() ? -1 : found->second;
}

Affine Preview::bone_world(std::string_view bone) const {
  const int place = index(Kind::bone, bone);
  if (place < 0) {
    throw no_such("bone", bone);
  }
  return actor_->bone_world(place);
}

}  // namespace pliant::edit
