// The C interface to actors.
#include <algorithm>
#include <bit>
#include <cmath>

#include "capi/bridge.hpp"
#include "runtime/actor_state.hpp"
#include "runtime/stepping.hpp"

using pliant::Actor;
using pliant::capi::from_c;
using pliant::capi::guarded;
using pliant::capi::is_kind;
using pliant::capi::to_c;

namespace {

// Draw lists are handed over without a copy.
static_assert(sizeof(PliantVec2) == sizeof(pliant::Vec2));
static_assert(sizeof(PliantRgba) == sizeof(pliant::Rgba));
static_assert(sizeof(PliantDrawCommand) == sizeof(pliant::DrawCommand));
static_assert(sizeof(PliantDrawGroup) == sizeof(pliant::DrawGroup));

// Calls a setter, unless the handle is null.
template <typename... Parameters>
void call(PliantActor* actor, void (Actor::*setter)(Parameters...),
          std::type_identity_t<Parameters>... arguments) {
  if (actor != nullptr) {
    (from_c(actor)->*setter)(arguments...);
  }
}

// The same for one that may need memory.
template <typename... Parameters>
PliantStatus call_guarded(PliantActor* actor, void (Actor::*setter)(Parameters...),
                          std::type_identity_t<Parameters>... arguments) {
  return actor != nullptr ? guarded([&] { call(actor, setter, arguments...); })
                          : PLIANT_NULL_ARGUMENT;
}

pliant::PlayOptions play_options_from(const PliantPlayOptions* options) {
  if (options == nullptr) {
    return {};
  }
  const std::optional loop = static_cast<pliant::LoopMode>(options->loop);
  return {options->layer, options->fade, options->speed,
          options->loop == PLIANT_LOOP_OF_CLIP ? std::nullopt : loop};
}

// A number out of range becomes a property that actors ignore.
pliant::Property property_from(PliantProperty property) {
  constexpr int unknown = PLIANT_PROPERTY_STRENGTH + 1;
  return static_cast<pliant::Property>(property >= 0 ? std::min(property, unknown) : unknown);
}

constexpr PliantPart no_part = {.prop = -1, .part = -1, .name = ""};

PliantPart part_to_c(const pliant::PartView& part) {
  if (part.part < 0) {
    return no_part;
  }
  return {part.prop,
          part.part,
          to_c(part.name),
          part.opacity,
          reinterpret_cast<const PliantVec2*>(part.vertices.data()),
          static_cast<uint32_t>(part.vertices.size())};
}

}  // namespace

PliantActor* pliant_actor_create(const PliantRig* rig) {
  Actor* actor = nullptr;
  if (rig != nullptr) {
    guarded([&] { actor = new Actor(*from_c(rig)); });
  }
  return reinterpret_cast<PliantActor*>(actor);
}

void pliant_actor_destroy(PliantActor* actor) {
  if (actor != nullptr && pliant::ActorState::of(*from_c(actor)).host == nullptr) {
    delete from_c(actor);
  }
}

const PliantRig* pliant_actor_rig(const PliantActor* actor) {
  return actor != nullptr ? reinterpret_cast<const PliantRig*>(&from_c(actor)->rig()) : nullptr;
}

PliantStatus pliant_actor_update(PliantActor* actor, float seconds) {
  return call_guarded(actor, &Actor::update, seconds);
}

PliantStatus pliant_actor_advance(PliantActor* actor, double seconds) {
  if (actor == nullptr) {
    return PLIANT_NULL_ARGUMENT;
  }
  return guarded([&] {
    pliant::ActorState& state = pliant::ActorState::of(*from_c(actor));
    const bool had_begun = state.has_begun;
    pliant::advance(*from_c(actor), std::isfinite(seconds) ? std::max(seconds, 0.0) : 0);
    if (state.output) {
      state.output->events.clear();
      for_each_in_tree(state, [=](pliant::ActorState& inner) { inner.has_begun &= had_begun; });
    }
  });
}

PliantPlayOptions pliant_default_play_options() {
  return {.speed = 1, .loop = PLIANT_LOOP_OF_CLIP};
}

PliantStatus pliant_actor_play(PliantActor* actor, int clip, const PliantPlayOptions* options) {
  return call_guarded(actor, &Actor::play, clip, play_options_from(options));
}

PliantStatus pliant_actor_queue(PliantActor* actor, int clip, const PliantPlayOptions* options) {
  return call_guarded(actor, &Actor::queue, clip, play_options_from(options));
}

PliantStatus pliant_actor_stop(PliantActor* actor, int layer, float fade) {
  return call_guarded(actor, &Actor::stop, layer, fade);
}

void pliant_actor_seek(PliantActor* actor, int layer, float seconds) {
  call(actor, &Actor::seek, layer, seconds);
}

void pliant_actor_set_speed(PliantActor* actor, int layer, float speed) {
  call(actor, &Actor::set_speed, layer, speed);
}

PliantStatus pliant_actor_set_layer_weight(PliantActor* actor, int layer, float weight) {
  return call_guarded(actor, &Actor::set_layer_weight, layer, weight);
}

int pliant_actor_add_layer(PliantActor* actor, int additive, float weight, const int* bones,
                           int bone_count) {
  const size_t count = bones != nullptr ? std::max(bone_count, 0) : 0;
  int layer = -1;
  if (actor != nullptr) {
    guarded([&] { layer = from_c(actor)->add_layer({additive != 0, weight, {bones, count}}); });
  }
  return layer;
}

PliantLayerStatus pliant_actor_status(const PliantActor* actor, int layer) {
  const auto status = actor != nullptr ? from_c(actor)->status(layer) : pliant::LayerStatus{};
  return {status.clip, status.state, status.time, status.finished ? 1 : 0};
}

void pliant_actor_set_parameter(PliantActor* actor, int parameter, float value) {
  call(actor, &Actor::set_parameter, parameter, value);
}

PliantStatus pliant_actor_set_state(PliantActor* actor, int state, float fade) {
  return call_guarded(actor, &Actor::set_state, state, fade);
}

void pliant_actor_set_pose(PliantActor* actor, int pose, float weight) {
  call(actor, &Actor::set_pose, pose, weight);
}

int pliant_actor_event_count(const PliantActor* actor) {
  return actor != nullptr ? static_cast<int>(from_c(actor)->events().size()) : 0;
}

PliantEvent pliant_actor_event(const PliantActor* actor, int index) {
  if (index < 0 || index >= pliant_actor_event_count(actor)) {
    return {.name = "", .text = "", .sound = -1, .layer = -1, .prop = -1};
  }
  const pliant::Event& event = from_c(actor)->events()[index];
  return {.kind = static_cast<PliantEventKind>(event.kind),
          .name = to_c(event.name),
          .text = to_c(event.text),
          .value = event.value,
          .sound = event.sound,
          .volume = event.volume,
          .time = event.time,
          .layer = event.layer,
          .prop = event.prop};
}

PliantStatus pliant_actor_hold(PliantActor* actor, PliantProperty property, int index,
                               float value) {
  return call_guarded(actor, &Actor::hold, property_from(property), index, value);
}

void pliant_actor_release(PliantActor* actor, PliantProperty property, int index) {
  call(actor, &Actor::release, property_from(property), index);
}

float pliant_actor_value(const PliantActor* actor, PliantProperty property, int index) {
  return actor != nullptr ? from_c(actor)->value(property_from(property), index) : 0;
}

PliantStatus pliant_actor_set_variant(PliantActor* actor, int part, const char* variant) {
  return call_guarded(actor, &Actor::set_variant, part, variant != nullptr ? variant : "");
}

void pliant_actor_reset_to_rest(PliantActor* actor) { call(actor, &Actor::reset_to_rest); }

void pliant_actor_set_placement(PliantActor* actor, const PliantAffine* placement) {
  if (placement != nullptr) {
    call(actor, &Actor::set_placement, std::bit_cast<pliant::Affine>(*placement));
  }
}

PliantStatus pliant_actor_set_target(PliantActor* actor, int constraint, float x, float y,
                                     float rotation) {
  return call_guarded(actor, &Actor::set_target, constraint, {x, y}, rotation);
}

void pliant_actor_release_target(PliantActor* actor, int constraint) {
  call(actor, &Actor::release_target, constraint);
}

void pliant_actor_set_wind(PliantActor* actor, float x, float y) {
  call(actor, &Actor::set_wind, {x, y});
}

void pliant_actor_reset_springs(PliantActor* actor) { call(actor, &Actor::reset_springs); }

void pliant_actor_set_springs(PliantActor* actor, int enabled) {
  call(actor, &Actor::set_springs, enabled != 0);
}

void pliant_actor_set_alive(PliantActor* actor, int alive, uint32_t seed) {
  call(actor, &Actor::set_alive, alive != 0, seed);
}

void pliant_actor_set_outfit(PliantActor* actor, int outfit, int worn) {
  call(actor, &Actor::set_outfit, outfit, worn != 0);
}

void pliant_actor_set_prop(PliantActor* actor, int prop, int attached) {
  call(actor, &Actor::set_prop, prop, attached != 0);
}

void pliant_actor_set_expression(PliantActor* actor, int expression, int shown, float fade) {
  call(actor, &Actor::set_expression, expression, shown != 0, fade);
}

int pliant_actor_is_on(const PliantActor* actor, PliantKind kind, int index) {
  const bool can_ask = actor != nullptr && is_kind(kind);
  return can_ask && from_c(actor)->is_on(static_cast<pliant::Kind>(kind), index) ? 1 : 0;
}

PliantActor* pliant_actor_prop(PliantActor* actor, int prop) {
  return actor != nullptr ? reinterpret_cast<PliantActor*>(from_c(actor)->prop(prop)) : nullptr;
}

int pliant_actor_bind(PliantActor* actor, const PliantActor* body, int* unmatched, int room) {
  if (actor == nullptr || body == nullptr) {
    call(actor, &Actor::unbind);
    return 0;
  }
  int count = -1;
  guarded([&] {
    const std::vector<int> bones = from_c(actor)->bind(*from_c(body));
    count = static_cast<int>(bones.size());
    std::copy_n(bones.begin(), unmatched != nullptr ? std::clamp(room, 0, count) : 0, unmatched);
  });
  return count;
}

void pliant_actor_set_opacity(PliantActor* actor, float opacity) {
  call(actor, &Actor::set_opacity, opacity);
}

void pliant_actor_set_outline(PliantActor* actor, float width, uint32_t color) {
  const auto byte = [color](int shift) { return static_cast<uint8_t>(color >> shift); };
  call(actor, &Actor::set_outline, {width, {byte(24), byte(16), byte(8), byte(0)}});
}

PliantDrawList pliant_actor_draw_list(const PliantActor* actor) {
  return to_c(actor != nullptr ? from_c(actor)->draw_list() : pliant::DrawList{});
}

PliantBox pliant_actor_bounds(const PliantActor* actor) {
  const pliant::Bounds bounds = actor != nullptr ? from_c(actor)->bounds() : pliant::Bounds{};
  return bounds.empty() ? PliantBox{} : PliantBox{to_c(bounds.min), to_c(bounds.max)};
}

PliantAffine pliant_actor_bone_world(const PliantActor* actor, int bone) {
  if (bone < 0 || bone >= pliant_rig_count(pliant_actor_rig(actor), PLIANT_BONE)) {
    return {};
  }
  return std::bit_cast<PliantAffine>(from_c(actor)->bone_world(bone));
}

int pliant_actor_visible_part_count(const PliantActor* actor) {
  return actor != nullptr ? from_c(actor)->visible_part_count() : 0;
}

PliantPart pliant_actor_visible_part(const PliantActor* actor, int index) {
  return actor != nullptr ? part_to_c(from_c(actor)->visible_part(index)) : no_part;
}

PliantPart pliant_actor_hit_test(const PliantActor* actor, float x, float y) {
  const std::optional hit = actor != nullptr ? from_c(actor)->hit_test({x, y}) : std::nullopt;
  return hit ? part_to_c(*hit) : no_part;
}

int pliant_actor_part_contains(const PliantActor* actor, int part, float x, float y) {
  return actor != nullptr && from_c(actor)->part_contains(part, {x, y}) ? 1 : 0;
}
