#include <pliant/actor.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

#include "runtime/bones.hpp"
#include "runtime/clips.hpp"
#include "runtime/controls.hpp"
#include "runtime/draw_buffers.hpp"

namespace pliant {

struct ActorState {
  Rig rig;
  const ClipRow* clip = nullptr;
  double clock = 0;
  std::vector<float> channels;
  std::vector<float> held;  // for each channel: the host's value, or `not_held`
  bool ever_held = false;
  std::vector<Affine> bones;
  DrawBuffers buffers;
};

namespace {

constexpr float not_held = std::numeric_limits<float>::quiet_NaN();

bool is_index(int index, int count) { return index >= 0 && index < count; }

void hold(ActorState& state, std::uint32_t first_channel, std::span<const float> values) {
  if (std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
    std::ranges::copy(values, &state.held[first_channel]);
    state.ever_held = true;
  }
}

void apply_held(std::span<const float> held, std::span<float> channels) {
  for (std::size_t i = 0; i < held.size(); ++i) {
    channels[i] = std::isnan(held[i]) ? channels[i] : held[i];
  }
}

}  // namespace

Actor::Actor(Rig rig) : state_(std::make_unique<ActorState>(ActorState{std::move(rig)})) {
  const RigData& data = state_->rig.data();
  state_->channels.resize(data.rest_values.size());
  state_->held.resize(data.rest_values.size(), not_held);
  state_->bones.resize(data.bones.size());
  state_->buffers = make_draw_buffers(data);
  update(0);
}

Actor::Actor(Actor&& other) noexcept = default;
Actor& Actor::operator=(Actor&& other) noexcept = default;
Actor::~Actor() = default;

const Rig& Actor::rig() const { return state_->rig; }

void Actor::play(int clip) {
  if (is_index(clip, rig().clip_count())) {
    state_->clip = &rig().data().clips[clip];
    state_->clock = 0;
  }
}

void Actor::stop() { state_->clip = nullptr; }

void Actor::set_control(int control, float value) {
  if (is_index(control, rig().control_count())) {
    hold(*state_, rig().data().layout().control(control), {&value, 1});
  }
}

void Actor::release_control(int control) {
  if (is_index(control, rig().control_count())) {
    state_->held[rig().data().layout().control(control)] = not_held;
  }
}

void Actor::set_bone(int bone, const Transform& local) {
  if (is_index(bone, rig().bone_count())) {
    hold(*state_, ChannelLayout::bone(bone), as_channels(local));
  }
}

void Actor::release_bone(int bone) {
  if (is_index(bone, rig().bone_count())) {
    std::fill_n(&state_->held[ChannelLayout::bone(bone)], channels_in<Transform>, not_held);
  }
}

void Actor::update(float seconds) {
  ActorState& state = *state_;
  const RigData& data = state.rig.data();

  std::ranges::copy(data.rest_values, state.channels.begin());
  if (state.clip != nullptr) {
    if (std::isfinite(seconds) && seconds > 0) {
      state.clock = advance_clock(*state.clip, state.clock, seconds);
    }
    sample_clip(data, *state.clip, state.clock, state.channels);
  }
  if (state.ever_held) {
    apply_held(state.held, state.channels);
  }
  apply_controls(data, state.channels);
  place_bones(data.bones, state.channels, state.bones);
  update_draw_buffers(data, {state.bones, state.channels}, state.buffers);
}

DrawList Actor::draw_list() const {
  const DrawBuffers& buffers = state_->buffers;
  return {buffers.positions, buffers.uvs,      buffers.colors,
          buffers.indices,   buffers.commands, buffers.revision};
}

Bounds Actor::bounds() const {
  Bounds bounds;
  for (const Vec2 position : state_->buffers.positions) {
    bounds.include(position);
  }
  return bounds;
}

Transform Actor::bone_local(int bone) const {
  if (!is_index(bone, rig().bone_count())) {
    return {};
  }
  return read_channels<Transform>(state_->channels, ChannelLayout::bone(bone));
}

Affine Actor::bone_world(int bone) const {
  return is_index(bone, rig().bone_count()) ? state_->bones[bone] : Affine{};
}

int Actor::visible_part_count() const { return static_cast<int>(state_->buffers.drawn.size()); }

PartView Actor::visible_part(int index) const {
  if (!is_index(index, visible_part_count())) {
    return {};
  }
  const RigData& data = rig().data();
  const DrawnPart& drawn = state_->buffers.drawn[index];
  const auto values = read_channels<PartValues>(state_->channels, data.layout().part(drawn.part));
  const Range vertices = {drawn.vertices.first, data.geometries[drawn.geometry].vertex_count};
  return {static_cast<int>(drawn.part), confine(values.opacity, 0, 1),
          rows(draw_list().positions, vertices)};
}

}  // namespace pliant
