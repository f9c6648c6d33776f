#include "runtime/bones/springs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace pliant {
namespace {

constexpr std::uint32_t spring_rate = 120;
constexpr float step_seconds = 1.0F / spring_rate;
constexpr double max_catch_up = 30;  // steps

// Two waves that meet again only after ten seconds.
float gust(std::uint32_t step) {
  const auto seconds = static_cast<float>(step % (10 * spring_rate)) / spring_rate;
  return 1 + 0.45F * direction(360 * 0.3F * seconds).y + 0.3F * direction(360 * 1.1F * seconds).y;
}

SpringSteps advance_spring_clock(SpringClock& clock, float seconds) {
  const double frame = std::min(double{seconds} * spring_rate, max_catch_up);
  SpringSteps steps = {.first = clock.steps, .time_passes = frame > 0};
  steps.count = static_cast<std::uint32_t>(clock.overhang + frame);
  if (steps.count > 0) {
    steps.first_fraction = static_cast<float>((1 - clock.overhang) / frame);
    steps.fraction_each = static_cast<float>(1 / std::max(frame, 1.0));
  }
  clock.steps += steps.count;
  clock.overhang = clock.overhang + frame - steps.count;
  steps.overhang = static_cast<float>(clock.overhang);
  return steps;
}

// What a link needs only within a frame.
struct LinkWork {
  Vec2 animated;            // its end in the animated pose
  float stiffness = 0;      // of the spring that holds its end to its start
  float share_of_next = 0;  // of the next link's velocity in its own, while a step is solved
};

// Under an even force the links lean in these proportions, so a chain curves towards its tip.
float lean_of(std::size_t link, std::size_t count) { return static_cast<float>(count + 2 * link); }

// One spring's links for one frame. Most springs have a single link, and given that as the extent
// the compiler leaves out every loop and neighbour.
template <std::size_t Extent>
struct Masses {
  const SpringRow& spring;
  std::span<SpringLink, Extent> links;
  std::span<LinkWork, Extent> work;

  bool slides() const { return spring.slides != 0; }

  void settle() const {
    const Vec2 no_effect = {slides() ? 0.0F : 1.0F, 0};
    for (std::size_t i = 0; i < links.size(); ++i) {
      links[i] = {work[i].animated, {}, work[i].animated, no_effect, no_effect};
    }
  }

  // Each link carries those after it. The factor, from Rayleigh's quotient for the leaning shape,
  // makes the whole chain swing as fast as one mass on a spring of the given stiffness.
  void share_out_stiffness() const {
    float shift = 0;
    float sum = 0;
    float sum_of_squares = 0;
    for (std::size_t i = 0; i < links.size(); ++i) {
      shift += lean_of(i, links.size());
      sum += shift;
      sum_of_squares += shift * shift;
    }
    for (std::size_t i = 0; i < links.size(); ++i) {
      const auto carried = static_cast<float>(links.size() - i);
      work[i].stiffness =
          spring.stiffness * (sum_of_squares / sum) * carried / lean_of(i, links.size());
    }
  }

  // `fraction` is of the way through the frame.
  Vec2 animated_end(std::size_t i, float fraction) const {
    return mix(links[i].animated_before, work[i].animated, fraction);
  }

  // An implicit step, so that no stiffness or damping can make it blow up. Each velocity depends on
  // its neighbours', which the Thomas algorithm solves in one pass each way.
  void find_velocities(Vec2 force, float fraction) const {
    constexpr float step_squared = step_seconds * step_seconds;
    const auto shift_of = [&](std::size_t i) {
      return links[i].position - animated_end(i, fraction);
    };
    for (std::size_t i = 0; i < links.size(); ++i) {
      const float stiffness = work[i].stiffness;
      Vec2 pull = force - shift_of(i) * stiffness;
      Vec2 velocity = links[i].velocity;
      float holding = stiffness;
      if (i > 0) {
        pull += shift_of(i - 1) * stiffness;
        velocity += links[i - 1].velocity * (step_squared * stiffness);
        holding *= 1 - work[i - 1].share_of_next;
      }
      const bool is_last = i + 1 == links.size();
      if (!is_last) {
        pull += (shift_of(i + 1) - shift_of(i)) * work[i + 1].stiffness;
        holding += work[i + 1].stiffness;
      }
      const float yield = 1 / (1 + step_seconds * spring.damping + step_squared * holding);
      links[i].velocity = (velocity + pull * step_seconds) * yield;
      work[i].share_of_next = is_last ? 0 : step_squared * work[i + 1].stiffness * yield;
    }
    for (std::size_t i = links.size() - 1; i-- > 0;) {
      links[i].velocity += links[i + 1].velocity * work[i].share_of_next;
    }
  }

  void arrive(std::size_t i, Vec2 position, Vec2 effect) const {
    SpringLink& link = links[i];
    link.velocity = (position - link.position) * spring_rate;
    link.position = position;
    link.effect_before = std::exchange(link.effect, effect);
  }

  // Each end goes as near to where its velocity would take it as its length and limit allow.
  void swing(Vec2 root, float fraction) const {
    Vec2 animated_start = root;
    Vec2 start = root;
    Vec2 inherited;
    for (std::size_t i = 0; i < links.size(); ++i) {
      const Vec2 end = animated_end(i, fraction);
      const Vec2 span = end - std::exchange(animated_start, end);
      const Vec2 unbent = i > 0 ? rotated(span, inherited) : span;
      const Vec2 free = links[i].position + links[i].velocity * step_seconds;
      Vec2 turn = turn_between(unbent, free - start);
      if (const Vec2 limit = spring.limit_direction; turn.x < limit.x) {
        turn = {limit.x, turn.y < 0 ? -limit.y : limit.y};
      }
      start += rotated(unbent, turn);
      arrive(i, start, turn);
      inherited = i > 0 ? rotated(inherited, turn) : turn;
    }
  }

  // A sliding bone's mass hangs on the root itself.
  void slide(Vec2 root, float limit) const {
    const Vec2 free = links[0].position + links[0].velocity * step_seconds - root;
    const float distance = length(free);
    const Vec2 shift = distance > limit ? free * (limit / distance) : free;
    arrive(0, root + shift, shift);
  }

  // The root has moved that far in this frame.
  [[gnu::always_inline]] void run_steps(const SpringWorld& world, Vec2 moved) const {
    // A character that is shown smaller should move just the same.
    const Vec2 steady = (world.wind + Vec2{0, spring.gravity}) * world.size;
    const SpringSteps& steps = world.steps;
    share_out_stiffness();
    for (SpringLink& link : links) {
      link.position -= moved;
      link.animated_before -= moved;
    }
    for (std::uint32_t step = 0; step < steps.count; ++step) {
      const float fraction = steps.first_fraction + static_cast<float>(step) * steps.fraction_each;
      Vec2 force = steady;
      if (spring.is_gusty != 0) {
        force += transform_vector(world.placement, spring.wind) * gust(steps.first + step);
      }
      find_velocities(force, fraction);
      if (slides()) {
        slide(moved * (fraction - 1), spring.limit * world.size);
      } else {
        swing(moved * (fraction - 1), fraction);
      }
    }
    for (std::size_t i = 0; i < links.size(); ++i) {
      links[i].animated_before = work[i].animated;
    }
  }

  bool are_finite() const {
    return std::ranges::all_of(links, [](const SpringLink& link) {
      return std::isfinite(dot(link.position, link.position) + dot(link.velocity, link.velocity));
    });
  }

  void follow(const Armature& armature, std::span<const LinkRow> bones, const SpringWorld& world,
              SpringChain& chain) const {
    const Affine& first = armature.matrices[bones[0].bone];
    for (std::size_t i = 0; i < links.size(); ++i) {
      const Vec2 end = i + 1 < links.size() ? armature.matrices[bones[i + 1].bone].origin
                                            : armature.tip(bones[i].bone);
      work[i].animated = slides() ? Vec2{} : transform_vector(world.placement, end - first.origin);
    }
    const bool is_mirrored = world.handedness * handedness(first) < 0;
    if (std::exchange(chain.is_mirrored, is_mirrored) != is_mirrored) {
      chain.phase = SpringPhase::stopped;  // turning round is a jump, not a swing
    }

    const Vec2 root = world.placement * first.origin;
    const bool time_passes = world.steps.time_passes;
    if (chain.phase == SpringPhase::stopped ||
        (chain.phase == SpringPhase::ready && !time_passes)) {
      settle();
      chain = {SpringPhase::ready, is_mirrored, root};
    }
    if (time_passes) {
      chain.phase = SpringPhase::running;
      run_steps(world, root - std::exchange(chain.root_before, root));
    }
    if (!are_finite()) {
      settle();
      chain.phase = SpringPhase::stopped;
    }
  }
};

// On a copy, and as one function, so that all of it stays in registers.
[[gnu::flatten]] void follow_alone(const Armature& armature, std::span<const LinkRow> bones,
                                   const SpringRow& spring, const SpringWorld& world,
                                   SpringChain& chain, SpringLink& link) {
  std::array copy = {link};
  std::array<LinkWork, 1> work;
  Masses<1>{spring, copy, work}.follow(armature, bones, world, chain);
  link = copy[0];
}

void slide_bone(const Armature& armature, std::uint32_t bone, Vec2 shift, Vec2 shares,
                const Affine& placement) {
  const Vec2 own = untransform_vector(placement, shift);
  const Vec2 move =
      untransform_vector(armature.parent_matrix(bone), {own.x * shares.x, own.y * shares.y});
  armature.set_position(bone, armature.position(bone) + move);
}

// By the angle of a vector.
void deflect_bone(const Armature& armature, std::uint32_t bone, Vec2 deflection) {
  const Affine& parent = armature.parent_matrix(bone);
  deflection.y *= armature.inherits_all(bone)
                      ? handedness(parent)
                      : handedness(inherited_axes(parent, armature.inherit(bone), 0));
  if (const float size = length(deflection); size > 0) {
    armature.turn(bone, deflection / size);
  }
}

}  // namespace

SpringWorld spring_world(const Affine& placement, Vec2 wind, SpringClock& clock, float seconds) {
  return {placement, size_of(placement), handedness(placement), wind,
          advance_spring_clock(clock, seconds)};
}

void solve_spring(const Stack& stack, std::span<const LinkRow> bones, float share,
                  const SpringRow& spring, const SpringWorld& world, SpringChain& chain,
                  SpringLink* links) {
  const Armature& armature = stack.armature;
  if (bones.size() == 1) {
    follow_alone(armature, bones, spring, world, chain, *links);
  } else {
    const std::span<LinkWork> work = Scratch(stack.scratch).take<LinkWork>(bones.size());
    Masses<std::dynamic_extent>{spring, {links, bones.size()}, work}.follow(armature, bones, world,
                                                                            chain);
  }

  const bool slides = spring.slides != 0;
  for (std::size_t i = 0; i < (slides ? 1 : bones.size()); ++i) {
    const Vec2 effect = mix(links[i].effect_before, links[i].effect, world.steps.overhang);
    if (slides) {
      slide_bone(armature, bones[i].bone, effect, spring.slide * share, world.placement);
    } else {
      deflect_bone(armature, bones[i].bone,
                   mix({1, 0}, {effect.x, effect.y * world.handedness}, share));
    }
    place_bone(armature, bones[i].bone);
  }
}

std::size_t scratch_for_spring(std::size_t links) { return Scratch::size_of<LinkWork>(links); }

}  // namespace pliant
