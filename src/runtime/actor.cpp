// The public face of an actor: checks what the host asks, and notes it for the next frame.
#include <pliant/actor.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/actor_state.hpp"
#include "runtime/frame.hpp"
#include "runtime/props.hpp"
#include "runtime/rig/capacity.hpp"
#include "runtime/rig/namesakes.hpp"

namespace pliant {
namespace {

bool are_finite(std::initializer_list<float> numbers) {
  return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
}

std::optional<std::uint32_t> find_channel(const RigData& rig, Property property, int index) {
  if (property > Property::strength) {
    return std::nullopt;
  }
  const std::optional<Kind> owner = owner_of(property);
  const bool exists = owner ? rig.has(*owner, index) : index == 0;
  return exists ? std::optional(rig.layout.channel(property, index)) : std::nullopt;
}

LayerState* find_layer(ActorState& state, int layer) {
  std::vector<LayerState>& layers = state.animator.layers;
  return layer >= 0 && std::cmp_less(layer, layers.size()) ? &layers[layer] : nullptr;
}

// Null if any argument is unsound.
LayerState* layer_to_play(ActorState& state, int clip, const PlayOptions& options) {
  const bool is_sound = state.data().has(Kind::clip, clip) &&
                        are_finite({options.fade, options.speed}) &&
                        options.loop.value_or(LoopMode::once) <= LoopMode::ping_pong;
  return is_sound ? find_layer(state, options.layer) : nullptr;
}

void make_room_to_fade(const ActorState& state, LayerState& layer, float fade) {
  if (fade > 0) {
    make_room_to_mix(state.data(), layer);
  }
}

void interrupt(LayerState& layer, const Playhead& playhead, float fade) {
  layer.state = -1;
  layer.queue.clear();
  start_voice(layer, playhead, fade);
}

void set_life(ActorState& state, bool alive, std::uint32_t seed) {
  state.life.on = alive;
  state.life.seed = alive ? seed : state.life.seed;  // it fades out as it was going
  for (std::uint32_t i = 0; i < state.props.size(); ++i) {
    set_life(state.prop(i), alive, scrambled(seed) + i);
  }
}

}  // namespace

std::shared_ptr<ActorState> ActorState::make(Rig rig, ActorState* host,
                                             std::int32_t index_in_host) {
  auto state = std::make_shared<ActorState>(ActorState{std::move(rig), host, index_in_host});
  const RigData& data = state->data();
  state->held.reserve(data.controls.size());
  state->outline = data.whole[0].outline;
  state->animator = make_animator(data);
  state->wardrobe = make_wardrobe(data);
  state->rigging = make_rigging(data);
  state->kept = keep_rest(data);
  state->matrices = LaneBuffer<Affine>(data.bones.size() + 1);
  state->appearance.looks = Buffer<PartLook>(data.parts.size());
  make_props(state);
  return state;
}

Transform ActorState::bone_local(std::uint32_t bone) const {
  const ChannelLayout& layout = data().layout;
  return caught_up(layout.read_bone(kept.of_bones, bone), kept.lags[bone],
                   matrices[data().bones[bone].parent + 1], posed()[bone],
                   as_inherit(kept.of_bones[layout.channel<Property::inherit>(bone)]));
}

Actor::Actor(Rig rig) : state_(ActorState::make(std::move(rig), nullptr, -1)) {
  start_tree(*state_);
}

Actor::Actor(std::shared_ptr<ActorState> state) : state_(std::move(state)) {}
Actor::Actor(Actor&& other) noexcept = default;
Actor& Actor::operator=(Actor&& other) noexcept = default;
Actor::~Actor() = default;

const Rig& Actor::rig() const { return state_->rig; }

void Actor::update(float seconds) {
  if (state_->host == nullptr) {
    update_tree(*state_, std::isfinite(seconds) && seconds > 0 ? seconds : 0);
  }
}

void Actor::play(int clip, const PlayOptions& options) {
  if (LayerState* layer = layer_to_play(*state_, clip, options)) {
    make_room_to_fade(*state_, *layer, options.fade);
    interrupt(*layer, start_of(state_->data(), clip, options.speed, options.loop), options.fade);
  }
}

void Actor::queue(int clip, const PlayOptions& options) {
  if (LayerState* layer = layer_to_play(*state_, clip, options)) {
    make_room_to_fade(*state_, *layer, options.fade);
    layer->queue.push_back(
        {start_of(state_->data(), clip, options.speed, options.loop), options.fade});
    layer->state = -1;
  }
}

void Actor::stop(int layer, float fade) {
  if (LayerState* found = find_layer(*state_, layer); found != nullptr && std::isfinite(fade)) {
    make_room_to_fade(*state_, *found, fade);
    interrupt(*found, {}, fade);
  }
}

void Actor::seek(int layer, float seconds) {
  if (LayerState* found = find_layer(*state_, layer); found != nullptr && std::isfinite(seconds)) {
    seek_playhead({state_->data(), state_->animator.parameters}, found->newest().playhead, seconds);
    forget_turns(*found, found->voice_count - 1);
  }
}

void Actor::set_speed(int layer, float speed) {
  if (LayerState* found = find_layer(*state_, layer); found != nullptr && std::isfinite(speed)) {
    found->newest().playhead.speed = speed;
  }
}

void Actor::set_layer_weight(int layer, float weight) {
  if (LayerState* found = find_layer(*state_, layer); found != nullptr && std::isfinite(weight)) {
    if (weight < 1) {
      make_room_to_mix(state_->data(), *found);
    }
    found->weight = confine(weight, 0, 1);
    for (std::size_t voice = 0; (weight <= 0 || weight >= 1) && voice < max_voices; ++voice) {
      forget_turns(*found, voice);
    }
  }
}

int Actor::add_layer(const LayerOptions& options) {
  const std::span bones(reinterpret_cast<const std::uint32_t*>(options.bones.data()),
                        options.bones.size());
  std::vector<LayerState>& layers = state_->animator.layers;
  Buffer<Event>& events = state_->tree_output().events;
  events.reserve(std::min(events.capacity() + events_of_a_layer(state_->data()), max_events));
  layers.push_back(make_layer(state_->data(), options.additive, options.weight, bones));
  return static_cast<int>(layers.size()) - 1;
}

LayerStatus Actor::status(int layer) const {
  const LayerState* found = find_layer(*state_, layer);
  if (found == nullptr) {
    return {};
  }
  const Playhead& playhead = found->newest().playhead;
  const double time = shown_seconds({state_->data(), state_->animator.parameters}, playhead);
  return {playhead.clip, found->state, static_cast<float>(time), playhead.finished};
}

void Actor::set_parameter(int parameter, float value) {
  if (state_->data().has(Kind::parameter, parameter) && std::isfinite(value)) {
    assign_parameter(state_->animator, parameter, value);
  }
}

void Actor::set_state(int state, float fade) {
  const RigData& data = state_->data();
  if (data.has(Kind::state, state) && std::isfinite(fade)) {
    LayerState& layer = state_->animator.layers[data.states[state].layer];
    make_room_to_fade(*state_, layer, fade);
    enter_state(data, layer, state, fade);
  }
}

void Actor::set_pose(int pose, float weight) {
  if (state_->data().has(Kind::pose, pose) && std::isfinite(weight)) {
    state_->animator.poses[pose].weight = weight;
  }
}

std::span<const Event> Actor::events() const {
  return state_->output ? state_->output->events : std::span<const Event>();
}

void Actor::hold(Property property, int index, float value) {
  const std::optional<std::uint32_t> channel = find_channel(state_->data(), property, index);
  if (channel && std::isfinite(value)) {
    keep_too(state_->data(), state_->kept, *channel);
    put_value(state_->held, *channel, value);
  }
}

void Actor::release(Property property, int index) {
  if (const std::optional<std::uint32_t> channel = find_channel(state_->data(), property, index)) {
    drop_value(state_->held, *channel);
  }
}

float Actor::value(Property property, int index) const {
  const std::optional<std::uint32_t> channel = find_channel(state_->data(), property, index);
  if (channel && property < Property::inherit) {
    return as_channels(state_->bone_local(index))[static_cast<std::size_t>(property)];
  }
  return channel ? kept_value(state_->data(), state_->kept, *channel) : 0;
}

void Actor::set_control(int control, float value) { hold(Property::value, control, value); }

void Actor::release_control(int control) { release(Property::value, control); }

void Actor::set_bone(int bone, const Transform& local) {
  const auto values = as_channels(local);
  if (std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      hold(static_cast<Property>(i), bone, values[i]);
    }
  }
}

void Actor::release_bone(int bone) {
  for (std::size_t i = 0; i < channels_in<Transform>; ++i) {
    release(static_cast<Property>(i), bone);
  }
}

void Actor::set_variant(int part, std::string_view variant) {
  if (state_->data().has(Kind::part, part)) {
    hold(Property::variant, part, static_cast<float>(state_->data().find_variant(part, variant)));
  }
}

void Actor::reset_to_rest() {
  for (LayerState& layer : state_->animator.layers) {
    interrupt(layer, {}, 0);
  }
  std::ranges::fill(state_->animator.poses, PoseState{});
  state_->held.clear();
  std::ranges::fill(state_->rigging.targets, std::nullopt);
  reset_springs();
}

void Actor::set_placement(const Affine& placement) {
  const auto& [x_axis, y_axis, origin] = placement;
  if (are_finite({x_axis.x, x_axis.y, y_axis.x, y_axis.y, origin.x, origin.y})) {
    state_->placement = placement;
  }
}

void Actor::set_target(int constraint, Vec2 point, float rotation) {
  if (state_->data().has(Kind::constraint, constraint) &&
      are_finite({point.x, point.y, rotation})) {
    make_room_for_targets(state_->data(), state_->rigging);
    state_->rigging.targets[constraint] = {point, rotation};
  }
}

void Actor::release_target(int constraint) {
  if (state_->data().has(Kind::constraint, constraint) && !state_->rigging.targets.empty()) {
    state_->rigging.targets[constraint].reset();
  }
}

void Actor::set_wind(Vec2 wind) {
  if (are_finite({wind.x, wind.y})) {
    for_each_in_tree(*state_, [wind](ActorState& state) { state.rigging.wind = wind; });
  }
}

void Actor::reset_springs() {
  for_each_in_tree(*state_, [](ActorState& state) { stop_springs(state.rigging); });
  state_->tree_output().springs_waiting = true;
}

void Actor::set_springs(bool enabled) {
  for_each_in_tree(*state_, [=](ActorState& state) { state.rigging.springs_enabled = enabled; });
}

void Actor::set_alive(bool alive, std::uint32_t seed) { set_life(*state_, alive, seed); }

void Actor::set_outfit(int outfit, bool worn) {
  if (state_->data().has(Kind::outfit, outfit)) {
    choose_outfit(state_->data(), state_->wardrobe, outfit, worn);
  }
}

void Actor::set_prop(int prop, bool attached) {
  if (state_->data().has(Kind::prop, prop)) {
    choose_prop(state_->data(), state_->wardrobe, prop, attached);
  }
}

void Actor::set_expression(int expression, bool shown, float fade) {
  if (state_->data().has(Kind::expression, expression) && std::isfinite(fade)) {
    choose_expression(state_->data(), state_->wardrobe, expression, shown, fade);
  }
}

bool Actor::is_on(Kind kind, int index) const {
  const Wardrobe& wardrobe = state_->wardrobe;
  return state_->data().has(kind, index) &&
         ((kind == Kind::outfit && wardrobe.outfits.chosen[index] != 0) ||
          (kind == Kind::prop && wardrobe.props.chosen[index] != 0) ||
          (kind == Kind::expression && wardrobe.expressions[index].on));
}

Actor* Actor::prop(int prop) {
  return state_->data().has(Kind::prop, prop) ? &state_->props[prop].actor : nullptr;
}

std::vector<int> Actor::bind(const Actor& body) {
  Buffer<std::int32_t> namesakes = find_namesakes(state_->data(), body.rig().data());
  std::vector<int> unmatched(std::ranges::count(namesakes, -1));
  for (std::size_t bone = 0, next = 0; bone < namesakes.size(); ++bone) {
    if (namesakes[bone] < 0) {
      unmatched[next++] = static_cast<int>(bone);
    }
  }
  if (body.state_ != state_) {
    state_->body = body.state_;
    state_->tree_output().was_bound = true;
    state_->namesakes = std::move(namesakes);
    reset_springs();
  }
  return unmatched;
}

void Actor::unbind() {
  state_->body.reset();
  reset_springs();
}

void Actor::set_opacity(float opacity) {
  if (std::isfinite(opacity)) {
    state_->opacity = confine(opacity, 0, 1);
  }
}

void Actor::set_outline(const Outline& outline) {
  if (std::isfinite(outline.width)) {
    state_->outline = outline;
  }
}

Transform Actor::bone_local(int bone) const {
  return state_->data().has(Kind::bone, bone) ? state_->bone_local(bone) : Transform{};
}

Affine Actor::bone_world(int bone) const {
  return state_->data().has(Kind::bone, bone) ? state_->bone_world(bone) : Affine{};
}

}  // namespace pliant
