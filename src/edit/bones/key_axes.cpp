#include "edit/bones/key_axes.hpp"

#include <array>
#include <set>

#include "character/easing.hpp"
#include "character/lookup.hpp"
#include "character/names.hpp"
#include "edit/references.hpp"
#include "geometry/rounding.hpp"

namespace pliant::edit {
namespace {

constexpr std::array position_properties = {Property::x, Property::y};
constexpr float pieces_per_second = 60;
constexpr float most_pieces = 120;

// One track between two moments, with no key of its own strictly between them.
struct Stretch {
  Key from;  // the keys around it
  Key to;

  bool is_level() const {
    const bool bulges = has_handles(from.ease) && (from.leave.y != 0 || from.arrive.y != 0);
    return from.ease == Ease::step || (from.value == to.value && !bulges);
  }
  float at(float time) const {
    const float fraction = is_level() ? 0 : (time - from.time) / (to.time - from.time);
    return fraction == 0 ? from.value : static_cast<float>(value_between(from, to, fraction));
  }
};

Stretch stretch_after(const std::vector<Key>& keys, float time) {
  if (keys.empty()) {
    return {};
  }
  const auto next = std::ranges::upper_bound(keys, time, {}, &Key::time);
  if (next == keys.begin() || next == keys.end()) {
    const Key held = {.value = next == keys.begin() ? keys.front().value : keys.back().value};
    return {held, held};
  }
  return {*std::prev(next), *next};
}

// A key of both tracks.
struct PointKey {
  float time = 0;
  Vec2 value;
  Key shape;  // only its ease, and its handles' x
  Vec2 leave;
  Vec2 arrive;
};

// The one shape that both stretches have from `start` to `end`, if there is one.
std::optional<Key> shared_shape(const std::array<Stretch, 2>& both, float start, float end) {
  std::optional<Key> shape;
  for (const Stretch& stretch : both) {
    if (stretch.is_level()) {
      continue;
    }
    const Key& own = stretch.from;
    const bool is_cut = own.ease != Ease::linear && (own.time != start || stretch.to.time != end);
    const bool differs = shape && (shape->ease != own.ease ||
                                   (has_handles(own.ease) && (shape->leave.x != own.leave.x ||
                                                              shape->arrive.x != own.arrive.x)));
    if (is_cut || differs) {
      return std::nullopt;
    }
    shape = own;
  }
  return shape.value_or(Key{.ease = Ease::step});
}

void add_point_keys(const std::array<Stretch, 2>& both, float start, float end,
                    std::vector<PointKey>& keys) {
  const auto& [x, y] = both;
  if (const std::optional<Key> shape = shared_shape(both, start, end)) {
    const auto handles = [&](Vec2 Key::* handle) {
      const auto rise = [&](const Stretch& each) {
        return has_handles(shape->ease) && !each.is_level() ? (each.from.*handle).y : 0;
      };
      return Vec2{rise(both[0]), rise(both[1])};
    };
    keys.push_back(
        {start, {x.at(start), y.at(start)}, *shape, handles(&Key::leave), handles(&Key::arrive)});
    return;
  }
  const float pieces = std::clamp(std::ceil((end - start) * pieces_per_second), 4.0F, most_pieces);
  for (int piece = 0; piece < static_cast<int>(pieces); ++piece) {
    const float time = start + (end - start) * static_cast<float>(piece) / pieces;
    keys.push_back({time, {x.at(time), y.at(time)}});
  }
}

std::vector<PointKey> joined_keys(const std::vector<Key>& x, const std::vector<Key>& y) {
  std::set<float> times;
  for (const std::vector<Key>* keys : {&x, &y}) {
    std::ranges::transform(*keys, std::inserter(times, times.end()), &Key::time);
  }
  std::vector<PointKey> keys;
  Vec2 arrival = {x.empty() ? 0 : x[0].value, y.empty() ? 0 : y[0].value};
  for (auto time = times.begin(); time != times.end(); ++time) {
    const std::array both = {stretch_after(x, *time), stretch_after(y, *time)};
    const Vec2 departure = {both[0].at(*time), both[1].at(*time)};
    const bool has_stepped = !keys.empty() && keys.back().shape.ease == Ease::step;
    if (distance(arrival, departure) > 1e-3F && !has_stepped) {
      keys.push_back({*time, arrival});  // a jump
    }
    if (const auto next = std::next(time); next != times.end()) {
      add_point_keys(both, *time, *next, keys);
      arrival = {both[0].at(*next), both[1].at(*next)};
    } else {
      keys.push_back({*time, departure});
    }
  }
  // A level stretch is a step only where a jump ends it, so that moving a key still eases.
  for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
    if (keys[i].shape.ease == Ease::step && keys[i].value == keys[i + 1].value) {
      keys[i].shape.ease = Ease::linear;
    }
  }
  return keys;
}

void convert_tracks(Clip& clip, const std::string& bone, const Affine& axes) {
  const auto track_of = [&](Property property) {
    return std::ranges::find(clip.tracks, Channel{bone, property}, &Track::channel);
  };
  const auto keys_of = [&](Property property) {
    const auto track = track_of(property);
    return track == clip.tracks.end() ? std::vector<Key>() : track->keys;
  };
  const std::vector<PointKey> joined = joined_keys(keys_of(Property::x), keys_of(Property::y));
  if (joined.empty()) {
    return;
  }
  for (const Property property : position_properties) {
    const auto converted = [&](Vec2 way) {
      const Vec2 now = rounded(transform_vector(axes, way), 3);
      return property == Property::x ? now.x : now.y;
    };
    std::vector<Key> keys;
    bool moves = false;
    for (const auto& [time, value, shape, leave, arrive] : joined) {
      const Key& key = keys.emplace_back(Key{time,
                                             converted(value),
                                             shape.ease,
                                             {shape.leave.x, converted(leave)},
                                             {shape.arrive.x, converted(arrive)}});
      moves = moves || key.value != 0 || key.leave.y != 0 || key.arrive.y != 0;
    }
    // A track that stays at rest still holds its channel there, against lower layers.
    if (const auto track = track_of(property); track != clip.tracks.end()) {
      track->keys = std::move(keys);
    } else if (moves) {
      clip.tracks.push_back({{bone, property}, std::move(keys)});
    }
  }
}

// `beneath` gives what the pose leaves out. The result then leaves out nothing that it gives.
void convert_deltas(Pose& pose, const Pose& beneath, const std::string& bone, const Affine& axes) {
  const auto value_in = [&](const Pose& deltas, Property property) -> std::optional<float> {
    const auto found = std::ranges::find(deltas, Channel{bone, property}, &Delta::channel);
    return found == deltas.end() ? std::nullopt : std::optional(found->value);
  };
  if (!value_in(pose, Property::x) && !value_in(pose, Property::y)) {
    return;
  }
  const auto value_of = [&](Property property) {
    return value_in(pose, property).value_or(value_in(beneath, property).value_or(0));
  };
  const Vec2 now =
      rounded(transform_vector(axes, {value_of(Property::x), value_of(Property::y)}), 3);
  for (const Property property : position_properties) {
    const float value = property == Property::x ? now.x : now.y;
    const auto found = std::ranges::find(pose, Channel{bone, property}, &Delta::channel);
    if (found != pose.end()) {
      found->value = value;
    } else if (value != 0 || !beneath.empty()) {
      pose.push_back({{bone, property}, value});
    }
  }
}

}  // namespace

void convert_position_keys(Character& character, const std::string& bone, const Affine& axes) {
  std::set<const Pose*> changes;
  for (Clip& clip : character.clips) {
    convert_tracks(clip, bone, axes);
    for (Sequence& sequence : clip.sequences) {
      for (Step& step : sequence.steps) {
        const NamedPose* pose = find_by_id(character.poses, step.pose);
        convert_deltas(step.changes, pose != nullptr ? pose->deltas : Pose(), bone, axes);
        changes.insert(&step.changes);
      }
    }
  }
  for_each_pose(character, [&](Pose& pose) {
    if (!changes.contains(&pose)) {
      convert_deltas(pose, {}, bone, axes);
    }
  });
}

void reverse_rotation_keys(Character& character, const std::string& bone) {
  const auto turns = [&](const Channel& channel) {
    const Property property = channel.property;
    return channel.target == bone &&
           (property == Property::rotation || property == Property::shear_x ||
            property == Property::shear_y);
  };
  const auto reverse = [](float& angle) { angle = 0 - angle; };  // never -0
  for_each_pose(character, [&](Pose& pose) {
    for (Delta& delta : pose) {
      if (turns(delta.channel)) {
        reverse(delta.value);
      }
    }
  });
  for (Clip& clip : character.clips) {
    for (Track& track : clip.tracks) {
      for (Key& key : turns(track.channel) ? std::span(track.keys) : std::span<Key>()) {
        reverse(key.value);
        reverse(key.leave.y);
        reverse(key.arrive.y);
      }
    }
  }
}

}  // namespace pliant::edit
