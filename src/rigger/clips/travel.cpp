// The clips that take the feet off the ground. Both stay in place: the host moves the character.
#include <algorithm>

#include "rigger/clips/legs.hpp"
#include "rigger/clips/performances.hpp"
#include "rigger/clips/timing.hpp"
#include "rigger/numbers.hpp"

namespace pliant {
namespace {

// The share of a cycle that a foot is in the air. Under a half, so both feet land between steps.
constexpr float airborne = 0.46F;

// From the front, a foot rises and lands on its own spot.
Footing step_towards_viewer(const Body& body, const Limb& leg, float length, float phase) {
  // Short legs need a larger share of their length for a step to show.
  const float height = std::clamp(0.075F * body.size, 0.16F * length, 0.3F * length);
  const float lift = pulse(ramp(phase, 0.02F, 0.02F + airborne));
  return {.step = Vec2{-0.1F * leg.side, -1} * height * lift,
          .tilt = 5 * leg.side * lift,
          .knee = 0.12F * leg.side};
}

// From the side, a planted foot slides back at the ground's even speed.
Footing step_sideways(const Body& body, const Limb& leg, float length, float phase) {
  const bool is_biped = body.kind == BodyKind::biped;
  const float stride = (is_biped ? 0.45F : 0.32F) * length;
  const float swung = ramp(phase, 0, airborne);
  const float forward = (smooth_ramp(swung, 0, 1) - phase) / (1 - airborne) - 0.5F;

  // A biped may be drawn in mid-stride, so its steps are centred nearer the hip. Right under it,
  // the legs would cross so far that they twist the crotch.
  const std::vector<Vec2> joints = leg_joints(body, leg);
  const float centre = is_biped ? 0.7F * (joints.front().x - joints.back().x) : 0;
  return {.step = {centre + body.facing * stride * forward, -0.1F * length * pulse(swung)},
          .tilt = body.facing * 14 * swing(swung) * (1 - swung),
          .knee = body.facing * (is_biped ? 0.8F : 0.6F)};
}

// How far the hips rise, as a share of the legs, when legs drawn in mid-stride come under them.
float rise_out_of_stride(const Body& body) {
  if (body.kind != BodyKind::biped || body.facing == 0) {
    return 0;
  }
  float rise = 1;
  for (const Limb* leg : clear_limbs(body, LimbKind::leg)) {
    const std::vector<Vec2> joints = leg_joints(body, *leg);
    rise = std::min(rise, 1 - normalized(joints.back() - joints.front()).y);
  }
  return rise;
}

void sway_with_steps(const Body& body, float cycle, Stance& stance) {
  // Highest over the standing foot, and from the front leaning onto it too.
  const float lean = body.facing == 0 ? 1 : 0;
  const float dip = 0.028F * pulse(2 * cycle + 0.5F) - rise_out_of_stride(body);
  shift_hips(body, {0.022F * lean * swing(cycle), dip}, stance);
  stance.bones[hips_bone].rotation = (body.head ? 1.6F * lean : 0.6F) * swing(cycle);
  stance.controls["body_roll"] = -0.2F * lean * swing(cycle - 0.04F) + 0.2F * body.facing;
  stance.controls["body_yaw"] = 0.5F * swing(cycle);
  stance.controls["head_roll"] = 0.07F * swing(cycle - 0.14F);
  stance.controls["head_pitch"] = 0.14F * swing(2 * cycle - 0.45F);
  stance.loose_swing = 0.2F * swing(cycle - 0.25F);
  stance.loose_flare = 0.2F * swing(2 * cycle - 0.6F);
}

// Each arm goes forward with the other side's leg.
void swing_arms_with_steps(const Body& body, float cycle, Stance& stance) {
  const auto forward = [&](const Limb& arm, float lag) {
    return arm.side * swing(cycle - lag - (body.facing == 0 ? 0 : 0.2F));
  };
  swing_arms(
      body,
      [&](const Limb& arm, float lag) {
        return body.facing == 0 ? -4 - 6 * forward(arm, lag)
                                : 13 * body.facing * arm.side * forward(arm, lag);
      },
      stance);
  for (const Limb* arm : clear_limbs(body, LimbKind::arm)) {
    // A forearm that comes towards the viewer looks shorter.
    const float towards = body.facing == 0 ? 0.5F + 0.5F * forward(*arm, 0.05F) : 0;
    stance.bones[arm->bones[1]].scale_x = 1 - 0.1F * towards;
  }
}

}  // namespace

Performance walk(const Body& body) {
  constexpr float duration = 1;
  const auto act = [&body](float time, Stance& stance) {
    const float cycle = time / duration;
    sway_with_steps(body, cycle, stance);
    swing_arms_with_steps(body, cycle, stance);
    swing_appendages(body, [&](const Limb&, float lag) { return 5 * swing(cycle - lag); }, stance);

    // The legs of a pair alternate, and each pair is a quarter of a cycle behind the last.
    const std::vector<const Limb*> legs = clear_limbs(body, LimbKind::leg);
    const float length = standing_height(body);
    for (std::size_t i = 0; i < legs.size(); ++i) {
      const std::size_t pair = i / 2;
      const float shifted = cycle + 0.5F * (i % 2) + 0.25F * pair;
      const float phase = shifted - std::floor(shifted);
      stance.legs[legs[i]] = body.facing == 0 ? step_towards_viewer(body, *legs[i], length, phase)
                                              : step_sideways(body, *legs[i], length, phase);
    }
  };
  return {duration, LoopMode::loop, act};
}

Performance jump(const Body& body) {
  static constexpr float take_off = 0.4F;
  static constexpr float landing = 0.9F;
  const auto crouch = [](float time) {
    return eased(time,
                 {{0, 0}, {0.28F, 1}, {take_off, 0}, {landing, 0}, {1.02F, 0.9F}, {1.32F, 0}});
  };
  const auto flight = [](float time) {
    const float t = ramp(time, take_off, landing);
    return 4 * t * (1 - t);
  };
  const auto fling = [](float time) {
    return eased(time,
                 {{0, 0}, {0.26F, -0.35F}, {0.58F, 1}, {0.8F, 0.8F}, {1.04F, -0.25F}, {1.34F, 0}});
  };
  const auto act = [=, &body](float time, Stance& stance) {
    // Without legs to bend, the whole body squashes.
    const float squash = standing_height(body) > 0 ? 0.035F : 0.14F;
    const float stretch =
        eased(time, {{0.3F, 0}, {0.44F, 1}, {0.65F, 0}, {0.86F, 0.6F}, {0.95F, 0}});
    stance.bones[root_bone].y = -0.3F * body.size * flight(time);
    stance.bones[root_bone].scale_y = 1 - squash * (crouch(time) - stretch);
    shift_hips(body, {0, 0.14F * crouch(time)}, stance);

    stance.controls["body_pitch"] = -0.8F * crouch(time - 0.03F);
    stance.controls["head_pitch"] = 0.5F * flight(time) - 0.7F * crouch(time - 0.06F);
    stance.loose_flare = eased(time, {{0, 0},
                                      {0.25F, 0.25F},
                                      {0.5F, -0.55F},
                                      {0.88F, 1},
                                      {1.12F, -0.45F},
                                      {1.32F, 0.15F},
                                      {1.5F, 0}});
    swing_arms(body, [&](const Limb&, float lag) { return 24 * fling(time - lag); }, stance);
    swing_appendages(
        body, [&](const Limb&, float lag) { return 9 * fling(time - std::min(lag, 0.15F)); },
        stance);

    const float tuck = pulse(ramp(time, take_off + 0.04F, landing - 0.02F));
    for (const Limb& limb : body.limbs) {
      const float knee = body.facing != 0 ? 0.8F * body.facing : 0.35F * limb.side;
      stance.legs[&limb] = {.step = {0, -0.13F * standing_height(body) * tuck},
                            .knee = limb.clearing ? knee : 0};
    }
  };
  return {1.5F, LoopMode::once, act};
}

}  // namespace pliant
