// Arms take the performer's directions, since those are what a viewer reads. Legs take the
// performer's steps from wherever the feet were drawn, which keeps planted feet in their places.
#include "rigger/motion/retarget.hpp"

#include <algorithm>
#include <functional>

#include <pliant/error.hpp>

#include "geometry/rounding.hpp"
#include "pixels/quantile.hpp"
#include "pixels/rect.hpp"
#include "rigger/builder/deforms.hpp"
#include "rigger/clips/keys.hpp"
#include "rigger/motion/puppet.hpp"
#include "rigger/motion/view.hpp"
#include "rigger/numbers.hpp"
#include "runtime/channels.hpp"

namespace pliant {
namespace {

using Series = std::vector<float>;  // one for each frame

struct Retargeting {
  const Rig& rig;
  Puppet puppet;
  float yaw = 0;
  std::vector<CapturedPose> frames;
  std::vector<std::vector<BoneAim>> aims;  // for each frame
  Clip clip;

  Series sample(const std::function<float(const CapturedPose&)>& read) const {
    Series samples(frames.size());
    std::ranges::transform(frames, samples.begin(), read);
    return samples;
  }
};

Vec2 in_picture(Vec3 v) { return {v.x, -v.y}; }

// Degrees that a direction leans out of the plane that `axis` stands on.
float tilt_towards(Vec3 v, Vec3 axis) { return angle_of({length(cross(v, axis)), dot(v, axis)}); }

float roll_of(Vec3 up) { return tilt_towards(up, {1, 0, 0}); }

// The value itself well within the range, and ever closer to its ends beyond that.
float eased_into(float value, float min, float max) {
  const float end = value < 0 ? min : max;
  const float share = end == 0 ? 0 : value / end;
  constexpr float knee = 0.8F;
  const float over = std::max(share - knee, 0.0F) / (1 - knee);
  return end * (std::min(share, knee) + (1 - knee) * over / std::sqrt(1 + over * over));
}

float turn_above(const Retargeting& work, std::size_t frame, int bone) {
  do {
    bone = work.rig.bone(bone).parent;
  } while (bone >= 0 && !work.aims[frame][bone].is_set);
  return bone < 0 ? 0 : work.aims[frame][bone].turn;
}

// Turns a joint as near to `wanted` as it may go. A limb that points at the camera flips over in
// the picture, so its speed is limited, and it goes the way round that its range allows.
void follow(Retargeting& work, const PuppetJoint& joint, const Series& wanted,
            float smoothing = 0) {
  constexpr float most_step = 900 / view_frames_per_second;
  if (joint.bone < 0) {
    return;
  }
  Series bends(wanted.size());
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const float last = i == 0 ? (joint.min + joint.max) / 2 : bends[i - 1];
    const float bend = last + wrap_degrees(wanted[i] - turn_above(work, i, joint.bone) - last);
    bends[i] = eased_into(bend, joint.min, joint.max);
    bends[i] = i == 0 ? bends[i] : std::clamp(bends[i], last - most_step, last + most_step);
  }
  bends = smoothed(bends, smoothing);
  for (std::size_t i = 0; i < bends.size(); ++i) {
    BoneAim& aim = work.aims[i][joint.bone];
    aim.is_set = true;
    aim.turn = turn_above(work, i, joint.bone) + bends[i];
    aim.along = normalized(joint.run);
  }
}

void aim_trunk(Retargeting& work) {
  const Puppet& puppet = work.puppet;
  // From the side, the lines of hips and shoulders point at the camera and say nothing.
  const float frontal = direction(work.yaw).x;
  const auto lean = [](const CapturedPose& pose) { return roll_of(pose.up()); };
  const auto slope = [frontal](Vec3 line) { return frontal * tilt_towards(line, {0, -1, 0}); };
  const auto chest = [&](const CapturedPose& pose) {
    return 0.8F * lean(pose) + 0.4F * slope(pose.shoulder_line());
  };
  const auto head = [](const CapturedPose& pose) { return roll_of(pose.crown - pose.neck); };
  if (!puppet.is_anchored) {
    follow(work, puppet.hips, work.sample([&](const CapturedPose& pose) {
      return 0.3F * lean(pose) + 0.6F * slope(pose.hip_line());
    }));
  }
  follow(work, puppet.spine, work.sample(lean));
  follow(work, puppet.chest, work.sample(chest));
  follow(work, puppet.neck,
         work.sample([&](const CapturedPose& pose) { return (chest(pose) + head(pose)) / 2; }));
  follow(work, puppet.head, work.sample(head));
}

// A bone that points at the camera would shrink to nothing, so its depth is shown as reaching
// outwards and down.
Vec2 arm_direction(const CapturedLimb& arm, std::size_t bone, float outward) {
  const Vec3 along = normalized(arm[bone + 1] - arm[bone]);
  const float depth = along.z * along.z;
  return in_picture(along) + Vec2{0.3F * outward, 0.3F} * depth;
}

void aim_arm(Retargeting& work, std::size_t side) {
  constexpr float least_stretch = 0.75F;
  const float outward = (side == 0 ? -1.0F : 1.0F) * direction(work.yaw).x;
  const PuppetLimb& arm = work.puppet.arms[side];
  for (std::size_t i = 0; i < 2 && arm[i].bone >= 0; ++i) {
    const Series wanted = work.sample([&](const CapturedPose& pose) {
      return angle_of(arm_direction(pose.arms[side], i, outward)) - angle_of(arm[i].run);
    });
    follow(work, arm[i], wanted, 1.5F);
    for (std::size_t frame = 0; frame < wanted.size(); ++frame) {
      const float shown = length(arm_direction(work.frames[frame].arms[side], i, outward));
      work.aims[frame][arm[i].bone].stretch =
          least_stretch + (1 - least_stretch) * smooth_ramp(shown, 0.2F, 0.95F);
    }
  }
  if (arm[2].bone < 0) {
    return;
  }
  Series wanted(work.frames.size());
  for (std::size_t frame = 0; frame < wanted.size(); ++frame) {
    const CapturedLimb& limb = work.frames[frame].arms[side];
    const float bend =
        cross(in_picture(normalized(limb[2] - limb[1])), in_picture(normalized(limb[3] - limb[2])));
    wanted[frame] = turn_above(work, frame, arm[2].bone) + 40 * bend;
  }
  follow(work, arm[2], wanted, 2);
}

// How high each foot is off the ground. One on its toes is not.
std::array<Series, 2> foot_lifts(const Retargeting& work) {
  constexpr float noise = 0.03F;
  std::array<Series, 2> lifts;
  for (std::size_t side = 0; side < 2; ++side) {
    const auto ground_of = [&](std::size_t joint) {
      return quantile(work.sample([&](const CapturedPose& pose) {
        return std::min(pose.legs[0][joint].y, pose.legs[1][joint].y);
      }),
                      0.1F);
    };
    lifts[side] = work.sample([side, floor = ground_of(3)](const CapturedPose& pose) {
      const float lift = std::min(pose.legs[side][2].y, pose.legs[side][3].y - floor);
      return lift * smooth_ramp(lift, noise, 4 * noise);
    });
  }
  return lifts;
}

// Where the hip, knee and ankle should be. A knee that comes towards the camera also goes outwards.
std::array<Vec2, 3> leg_places(const Retargeting& work, std::size_t side, const CapturedPose& pose,
                               Vec2 hip, float lift) {
  const auto& [thigh, shin, foot] = work.puppet.legs[side];
  const CapturedLimb& leg = pose.legs[side];
  const float outward = (side == 0 ? -1.0F : 1.0F) * direction(work.yaw).x;
  const float stance = outward * length(pose.legs[1][0] - pose.legs[0][0]) / 2;
  const Vec2 drawn = thigh.run + shin.run;
  const Vec2 ankle = thigh.start + drawn + Vec2{leg[2].x - stance, -lift} * work.puppet.height;
  const Vec3 bent = leg[1] - mix(leg[0], leg[2], 0.5F);
  const float aside = bent.x + 0.25F * outward * std::max(bent.z, 0.0F);
  const Vec2 wanted = ankle - hip;
  const Affine carry = Affine{wanted, perpendicular(normalized(wanted)), hip} *
                       inverse({drawn, perpendicular(normalized(drawn))});
  return {hip, carry * thigh.run + Vec2{aside, -0.5F * bent.y} * work.puppet.height, ankle};
}

void aim_leg(Retargeting& work, std::size_t side, const Series& lifts) {
  const PuppetLimb& leg = work.puppet.legs[side];
  std::array<Series, 3> wanted;
  for (std::size_t frame = 0; frame < lifts.size(); ++frame) {
    const Vec2 hip = pose_puppet(work.rig, work.puppet, work.aims[frame]).world[leg[0].bone].origin;
    const auto places = leg_places(work, side, work.frames[frame], hip, lifts[frame]);
    for (std::size_t i = 0; i < 2; ++i) {
      const Vec2 run = places[i + 1] - places[i];
      wanted[i].push_back(wrap_degrees(angle_of(run) - angle_of(leg[i].run)));
      work.aims[frame][leg[i].bone].stretch =
          std::clamp(length(run) / length(leg[i].run), 0.55F, 1.05F);
    }
    wanted[2].push_back(0.7F * wanted[1].back() * smooth_ramp(lifts[frame], 0, 0.2F));
  }
  for (std::size_t i = 0; i < leg.size(); ++i) {
    follow(work, leg[i], wanted[i]);
  }
}

// Whatever the legs could not do, the hips make up for, so that the lower foot is at its height.
void put_on_the_ground(Retargeting& work, const std::array<Series, 2>& lifts) {
  const Puppet& puppet = work.puppet;
  for (std::size_t frame = 0; frame < work.frames.size(); ++frame) {
    const PuppetPose pose = pose_puppet(work.rig, puppet, work.aims[frame]);
    const auto drop_of = [&](const PuppetJoint& shin) {
      const Vec2 ankle = shin.start + shin.run;
      return (pose.world[shin.bone] * (inverse(puppet.rest[shin.bone]) * ankle)).y - ankle.y;
    };
    const float lift = std::min(lifts[0][frame], lifts[1][frame]) * puppet.height;
    work.aims[frame][puppet.hips.bone].shift.y -=
        lift + std::max(drop_of(puppet.legs[0][1]), drop_of(puppet.legs[1][1]));
  }
}

void aim_hips_and_legs(Retargeting& work) {
  const Puppet& puppet = work.puppet;
  const std::array<Series, 2> lifts = foot_lifts(work);
  for (std::size_t frame = 0; frame < work.frames.size(); ++frame) {
    const Vec3 pelvis = work.frames[frame].pelvis();
    const float rise = puppet.has_legs ? pelvis.y - 1 : std::min(lifts[0][frame], lifts[1][frame]);
    work.aims[frame][puppet.hips.bone].shift = Vec2{pelvis.x, -rise} * puppet.height;
  }
  if (puppet.has_legs) {
    aim_leg(work, 0, lifts[0]);
    aim_leg(work, 1, lifts[1]);
    put_on_the_ground(work, lifts);
  }
}

void add_samples(Retargeting& work, Channel channel, const Series& samples, float rest,
                 float tolerance) {
  if (std::ranges::any_of(samples,
                          [&](float value) { return std::abs(value - rest) > tolerance; })) {
    work.clip.tracks.push_back(
        {std::move(channel), fit_keys(samples, work.clip.duration, false, tolerance)});
  }
}

void key_bones(Retargeting& work) {
  const float pixels = length(size_of(work.rig.canvas())) / 4000;
  const auto rest = as_channels(Transform{});
  const auto tolerances = as_channels(Transform{pixels, pixels, 0.15F, 2e-3F, 2e-3F, 0.3F, 0.3F});
  std::vector<PuppetPose> poses(work.aims.size());
  std::ranges::transform(work.aims, poses.begin(), [&](const std::vector<BoneAim>& aims) {
    return pose_puppet(work.rig, work.puppet, aims);
  });
  Series samples(poses.size());
  for (int bone = 0; bone < work.rig.count(Kind::bone); ++bone) {
    const std::string name(work.rig.bone(bone).name);
    for (std::size_t i = 0; i < rest.size(); ++i) {
      std::ranges::transform(poses, samples.begin(), [&](const PuppetPose& pose) {
        return as_channels(pose.changes[bone])[i];
      });
      add_samples(work, {name, static_cast<Property>(i)}, samples, rest[i], tolerances[i]);
    }
    if (work.rig.find(Kind::deform, bend_deform(name)) >= 0) {
      std::ranges::transform(poses, samples.begin(), [&](const PuppetPose& pose) {
        return bend_weight(pose.changes[bone].rotation);
      });
      add_samples(work, {bend_deform(name), Property::weight}, samples, 0, 0.02F);
    }
  }
  for (const int constraint : work.puppet.constraints) {
    work.clip.tracks.push_back(
        {{std::string(work.rig.name(Kind::constraint, constraint)), Property::mix}, {{0, 0}}});
  }
}

// Controls show what bones can't: turns out of the picture. They roll a body that lacks the bones.
// False if the rig has none of them.
bool key_controls(Retargeting& work) {
  bool has_any = false;
  const auto add = [&](const char* name, const std::function<float(const CapturedPose&)>& read) {
    if (const int index = work.rig.find(Kind::control, name); index >= 0) {
      const ControlInfo control = work.rig.control(index);
      const Series samples = work.sample([&](const CapturedPose& pose) {
        return control.rest +
               eased_into(read(pose), control.min - control.rest, control.max - control.rest);
      });
      add_samples(work, {name, Property::value}, samples, control.rest, 0.2F);
      has_any = true;
    }
  };
  const Vec2 ahead = direction(work.yaw);
  const Vec3 forward = {ahead.y, 0, ahead.x};
  const Vec3 across = {ahead.x, 0, -ahead.y};
  const auto gaze = [](const CapturedPose& pose) { return pose.nose - pose.neck; };
  add("head_yaw", [&](const CapturedPose& pose) { return tilt_towards(gaze(pose), across); });
  add("head_pitch", [&](const CapturedPose& pose) { return tilt_towards(gaze(pose), {0, 1, 0}); });
  add("body_yaw",
      [&](const CapturedPose& pose) { return -tilt_towards(pose.shoulder_line(), forward); });
  add("body_pitch", [&](const CapturedPose& pose) { return -tilt_towards(pose.up(), forward); });
  if (work.puppet.head.bone < 0) {
    add("head_roll", [](const CapturedPose& pose) {
      return roll_of(pose.crown - pose.neck) - roll_of(pose.up());
    });
  }
  if (work.puppet.spine.bone < 0 && work.puppet.chest.bone < 0) {
    add("body_roll", [](const CapturedPose& pose) { return roll_of(pose.up()); });
  }
  return has_any;
}

void note_missing_limbs(const Puppet& puppet, std::vector<std::string>& notes) {
  for (std::size_t side = 0; side < 2; ++side) {
    if (const std::string which = side == 0 ? "left" : "right"; puppet.arms[side][0].bone < 0) {
      notes.push_back(("the picture's " + which)
                          .append(" arm stays still, since there is no bone upper_arm_")
                          .append(which));
    }
  }
  if (puppet.is_anchored) {
    notes.emplace_back("the hips and legs stay still, since the figure is cut off or has no hips");
  } else if (!puppet.has_legs) {
    notes.emplace_back("the legs stay still, since there are no thigh and shin bones for both");
  }
}

}  // namespace

Clip retarget(const Capture& capture, const Rig& rig, std::vector<std::string>& notes) {
  constexpr float side_view_yaw = 65;
  Retargeting work = {rig, make_puppet(rig)};
  work.yaw = side_view_yaw * work.puppet.facing;
  work.frames = in_view(capture, work.yaw);
  work.aims.assign(work.frames.size(), std::vector<BoneAim>(work.puppet.rest.size()));
  work.clip = {.duration = rounded(capture.frame_time * (capture.frames.size() - 1), 4),
               .loop = LoopMode::once};
  aim_trunk(work);
  aim_arm(work, 0);
  aim_arm(work, 1);
  if (!work.puppet.is_anchored) {
    aim_hips_and_legs(work);
  }
  key_bones(work);
  if (!key_controls(work) && std::ranges::none_of(work.aims[0], &BoneAim::is_set)) {
    throw Error("the character has none of the standard bones or controls",
                "name its bones as `pliant rig` does: hips, chest, head, upper_arm_left and so on");
  }
  note_missing_limbs(work.puppet, notes);
  return std::move(work.clip);
}

}  // namespace pliant
