#include "rigger/review/merit.hpp"

#include <algorithm>

#include "character/text.hpp"
#include "geometry/rounding.hpp"
#include "pixels/paint.hpp"
#include "rigger/review/faults.hpp"

namespace pliant {
namespace {

constexpr int motion_view_side = 512;
constexpr int moments_per_clip = 5;

// Shares of the figure's area.
constexpr float least_motion = 1e-4F;
constexpr float fault_slack = 1e-3F;

// Shares of what there was before.
constexpr float least_kept_of_one_motion = 0.5F;
constexpr float least_kept_of_all_motion = 0.9F;
constexpr float most_fault_growth = 1.1F;

// Up to 1, for a pixel that went from black to white, or from opaque to clear.
float pixel_change(Rgba before, Rgba after) {
  const Paint change = to_paint(after) - to_paint(before);
  return std::max({std::abs(change.colour.r) / 255, std::abs(change.colour.g) / 255,
                   std::abs(change.colour.b) / 255, std::abs(change.alpha)});
}

// Adds up what poses do to one character.
class Assessor {
 public:
  Assessor(const Character& character, std::span<const Segment> cuts, Studio& studio)
      : character_(character),
        cuts_(cuts),
        studio_(studio),
        resting_(shown_meshes(character, studio.resting())),
        gaps_(find_rest_gaps(studio)),
        view_(small_view(studio.resting().bounds(), motion_view_side)),
        rest_(studio.draw(studio.resting(), view_)) {
    merit_.figure = changed_pixels(Image(rest_.width, rest_.height));
  }

  void add_faults(const Actor& actor) {
    const std::vector<ShownMesh> meshes = shown_meshes(character_, actor);
    for (const std::vector<PoseFault>& faults :
         {find_flips(actor, meshes), find_holes(studio_, gaps_, actor, meshes)}) {
      for (const PoseFault& fault : faults) {
        merit_.faults += fault.pixels;
      }
    }
    for (const Segment& cut : cuts_) {
      for (const PoseFault& fault : find_moved_cuts({&cut, 1}, resting_, meshes)) {
        merit_.faults += fault.pixels * distance(cut.from, cut.to) / 2;  // the wedge that opens
      }
    }
  }

  void add_pose(const std::string& motion, const Actor& actor) {
    add_faults(actor);
    merit_.motion[motion] += changed_pixels(studio_.redraw(actor, view_, rest_));
  }

  const Merit& merit() const { return merit_; }

 private:
  float changed_pixels(const Image& posed) const {
    float sum = 0;
    for (std::size_t i = 0; i < posed.values.size(); ++i) {
      if (posed.values[i] != rest_.values[i]) {
        sum += pixel_change(rest_.values[i], posed.values[i]);
      }
    }
    return sum / (view_.scale.x * view_.scale.y);
  }

  const Character& character_;
  std::span<const Segment> cuts_;
  Studio& studio_;
  std::vector<ShownMesh> resting_;
  RestGaps gaps_;
  View view_;
  Image rest_;
  Merit merit_;
};

void assess_controls(const Character& character, Studio& studio, Assessor& assessor) {
  for (const Control& control : character.controls) {
    for (const float extreme : {control.min, control.max}) {
      if (extreme != control.rest) {
        const ControlValue value = {control.id, extreme};
        assessor.add_pose("control " + control.id, studio.posed({&value, 1}));
      }
    }
  }
  for (const std::vector<ControlValue>& pose : head_diagonals(character)) {
    assessor.add_faults(studio.posed(pose));
  }
}

void assess_clips(const Character& character, const Rig& rig, Assessor& assessor) {
  for (const Clip& clip : character.clips) {
    const int index = rig.find(Kind::clip, clip.name);
    for (int moment = 0; moment < moments_per_clip; ++moment) {
      Actor actor(rig);
      actor.set_springs(false);
      actor.play(index);
      actor.seek(0, rig.clip(index).duration * (moment + 0.5F) / moments_per_clip);
      actor.update(0);
      assessor.add_pose("clip " + clip.name, actor);
    }
  }
}

std::string percent_less(float kept) {
  return number_text(rounded(100 * (1 - kept), 0)) + "% less";
}

// More of one motion makes up for no loss of another.
std::optional<std::string> find_lost_motion(const Merit& before, const Merit& after) {
  float kept_in_all = 0;
  int count = 0;
  for (const auto& [name, amount] : before.motion) {
    if (amount <= least_motion * before.figure) {
      continue;
    }
    const auto found = after.motion.find(name);
    const float kept = found == after.motion.end() ? 0 : std::min(found->second / amount, 1.0F);
    if (kept < least_kept_of_one_motion) {
      return "the " + name +
             (kept == 0 ? " would move nothing" : " would move " + percent_less(kept));
    }
    kept_in_all += kept;
    ++count;
  }
  if (kept_in_all < least_kept_of_all_motion * count) {
    return "the character would move " + percent_less(kept_in_all / count);
  }
  return std::nullopt;
}

}  // namespace

Merit measure_merit(const Character& character, std::span<const Segment> cuts) {
  Studio studio(character);
  Assessor assessor(character, cuts, studio);
  assess_controls(character, studio, assessor);
  assess_clips(character, studio.rig(), assessor);
  return assessor.merit();
}

std::optional<std::string> find_setback(const Merit& before, const Merit& after) {
  if (after.faults > most_fault_growth * before.faults + fault_slack * before.figure) {
    return "folds, holes and opened cuts would grow from " +
           number_text(rounded(before.faults, 0)) + " to " + number_text(rounded(after.faults, 0)) +
           " px";
  }
  return find_lost_motion(before, after);
}

}  // namespace pliant
