// Checks what moves a character: controls, grids and clips.
#include <algorithm>
#include <bitset>

#include "character/check/report.hpp"
#include "character/names.hpp"
#include "character/text.hpp"
#include "runtime/rig_data.hpp"

namespace pliant::checking {
namespace {

// Times worked out as fractions of a duration can overshoot it by rounding.
constexpr float time_slack = 1e-4F;

const Ids& targets_of(Property property, const Index& index) {
  switch (owner_of(property)) {
    case Owner::bone:
      return index.bones;
    case Owner::part:
      return index.parts;
    case Owner::deform:
      return index.deforms;
    case Owner::control:
      break;
  }
  return index.controls;
}

class ChannelSet {
 public:
  // False if it was there already.
  bool add(const Channel& channel) {
    auto& properties = by_target_[channel.target];
    const auto property = static_cast<std::size_t>(channel.property);
    const bool is_new = !properties.test(property);
    properties.set(property);
    return is_new;
  }

 private:
  std::unordered_map<std::string_view, std::bitset<property_names.size()>> by_target_;
};

void check_control(const Control& control, Report& report) {
  report.about("control", control.id);
  if (!report.expect_sane("range", {control.min, control.max, control.rest})) {
    return;
  }
  const std::string range = number_text(control.min) + " to " + number_text(control.max);
  if (control.min >= control.max) {
    report.error("control-range", "runs from " + range, "make min less than max");
  } else if (control.rest < control.min || control.rest > control.max) {
    report.error("control-rest", "rests at " + number_text(control.rest),
                 "use a value in its range, " + range);
  }
}

void check_axes(const Grid& grid, const Index& index, Report& report) {
  Culprits repeated("axis");
  Culprits insane("axis");
  Culprits not_rising("axis");
  std::unordered_set<std::string_view> controls;
  for (std::size_t i = 0; i < grid.axes.size(); ++i) {
    const std::vector<float>& stops = grid.axes[i].stops;
    report.expect_found(index.controls, grid.axes[i].control);
    repeated.add_if(!controls.insert(grid.axes[i].control).second, i);
    insane.add_if(!std::ranges::all_of(stops, [](float stop) { return is_sane(stop); }), i);
    const auto falls = std::ranges::adjacent_find(stops, std::ranges::greater_equal());
    not_rising.add_if(stops.size() < 2 || falls != stops.end(), i);
  }
  report.error(repeated, "grid-axes", "has the control of an earlier axis", "merge the two");
  report.expect_sane(insane);
  report.error(not_rising, "grid-stops", "does not have two or more rising stops",
               "make each stop larger than the one before");
}

void check_grid_shape(const Grid& grid, Report& report) {
  if (grid.axes.empty() || grid.axes.size() > max_grid_axes) {
    report.error("grid-axes", "has " + std::to_string(grid.axes.size()) + " axes",
                 "give it 1 to " + std::to_string(max_grid_axes));
    return;
  }
  double combinations = 1;  // a double can't overflow
  std::string product;
  for (const GridAxis& axis : grid.axes) {
    combinations *= static_cast<double>(axis.stops.size());
    product += product.empty() ? "" : " x ";
    product += std::to_string(axis.stops.size());
  }
  if (combinations != static_cast<double>(grid.poses.size())) {
    report.error("grid-poses",
                 "has " + std::to_string(grid.poses.size()) + " poses for " + product + " stops",
                 "give one for each combination of stops");
  }
}

void check_poses(const Grid& grid, const Index& index, Report& report) {
  Culprits insane("pose");
  Culprits unblendable("pose");
  ChannelSet seen;
  for (std::size_t i = 0; i < grid.poses.size(); ++i) {
    for (const Delta& delta : grid.poses[i]) {
      const Property property = delta.channel.property;
      if (seen.add(delta.channel)) {
        report.expect_found(targets_of(property, index), delta.channel.target);
      }
      insane.add_if(!is_sane(delta.value), i);
      unblendable.add_if(property == Property::variant || property == Property::value, i);
    }
  }
  report.expect_sane(insane);
  report.error(unblendable, "grid-channel", "changes a variant or a control, which no grid can",
               "key it in a clip instead");
}

void check_keys(const Track& track, float duration, Report& report) {
  if (track.keys.empty()) {
    report.error("empty-track", "has no keys", "add one, or remove the track");
  }
  Culprits insane("key");
  Culprits early("key");
  Culprits bad_handle("key");
  Culprits outside("key");
  for (std::size_t i = 0; i < track.keys.size(); ++i) {
    const Key& key = track.keys[i];
    const bool sane =
        is_sane(key.time) && is_sane(key.value) && is_sane(key.leave) && is_sane(key.arrive);
    const auto [least_x, most_x] = std::minmax(key.leave.x, key.arrive.x);
    insane.add_if(!sane, i);
    early.add_if(i > 0 && key.time < track.keys[i - 1].time, i);
    bad_handle.add_if(key.ease == Ease::bezier && (least_x < 0 || most_x > 1), i);
    outside.add_if(key.time < 0 || (duration >= 0 && key.time > duration + time_slack), i);
  }
  report.expect_sane(insane);
  report.error(early, "key-order", "is earlier than the key before it", "sort the keys by time");
  report.error(bad_handle, "bezier-handle", "has a handle that reaches past a key",
               "keep the handle's x from 0 to 1");
  report.warning(outside, "key-outside", "lies outside the clip's time",
                 "move it, or change the clip's duration");
}

void check_variant_keys(const Track& track, const Index& index, Report& report) {
  Culprits unknown("key");
  for (std::size_t i = 0; i < track.keys.size(); ++i) {
    const std::string& variant = track.keys[i].variant;
    report.expect_text("variant", variant);
    unknown.add_if(index.is_unknown_variant(track.channel.target, variant), i);
  }
  report.warning(unknown, "unknown-variant", "hides the part, which has no mesh for that variant",
                 "add that mesh, or use the variant \"\" to hide it on purpose");
}

void check_clip(const Clip& clip, const Index& index, Report& report) {
  report.about("clip", clip.name);
  if (report.expect_sane("duration", {clip.duration}) && clip.duration < 0) {
    report.error("negative-duration", "lasts " + number_text(clip.duration) + " seconds",
                 "use 0 or more");
  }
  ChannelSet seen;
  for (const Track& track : clip.tracks) {
    const auto& [target, property] = track.channel;
    report.about("clip " + in_quotes(clip.name) + ", " + std::string(name_of(property)) + " of",
                 target);
    const bool found = report.expect_found(targets_of(property, index), target).has_value();
    if (!seen.add(track.channel)) {
      report.error("duplicate-track", "has two tracks", "merge their keys into one");
    }
    check_keys(track, clip.duration, report);
    if (found && property == Property::variant) {
      check_variant_keys(track, index, report);
    }
  }
}

}  // namespace

void check_motion(const Character& character, const Index& index, Report& report) {
  for (const Control& control : character.controls) {
    check_control(control, report);
  }
  for (const Grid& grid : character.grids) {
    report.about("grid", grid.id);
    check_axes(grid, index, report);
    check_grid_shape(grid, report);
    check_poses(grid, index, report);
  }
  for (const Clip& clip : character.clips) {
    check_clip(clip, index, report);
  }
}

}  // namespace pliant::checking
