#include "formats/godot/write/recording.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/godot/transforms.hpp"
#include "formats/godot/write/cast.hpp"
#include "formats/godot/write/takes.hpp"
#include "runtime/stepping.hpp"

namespace pliant::godot {
namespace {

// A loop is played for so long first, so that its springs end as they start.
constexpr double warm_up_seconds = 2;

// No sample may fall just before its key, or just after the end of its loop, by rounding.
constexpr double time_margin = 2e-5;

constexpr float least_skew = 0.01F;  // degrees
constexpr float least_miss = 0.02F;  // pixels

bool is_shown(const ActorState& actor) {
  return actor.host == nullptr ||
         (actor.host->wardrobe.props.shown[actor.index_in_host] != 0 && is_shown(*actor.host));
}

bool are_alike(const Affine& one, const Affine& other) {
  const float slack = 1e-4F * (length(one.x_axis) + length(one.y_axis));
  return distance(one.x_axis, other.x_axis) <= slack &&
         distance(one.y_axis, other.y_axis) <= slack &&
         distance(one.origin, other.origin) <= least_miss;
}

// The bone's own numbers where they do, since they keep their signs and pass smoothly through 0.
Transform node_pose(const Transform& own, const Affine& parent, const Affine& world,
                    const Transform& before) {
  Transform pose = as_node(own);
  if (can_invert(parent) && !are_alike(parent * to_affine(pose), world)) {
    pose = node_transform(inverse(parent) * world);
  }
  pose.rotation = before.rotation + wrap_degrees(pose.rotation - before.rotation);
  pose.shear_y = std::abs(wrap_degrees(pose.shear_y)) < least_skew ? 0 : wrap_degrees(pose.shear_y);
  return pose;
}

void append_point(std::vector<float>& numbers, Vec2 point) {
  numbers.insert(numbers.end(), {point.x, point.y});
}

// Records one moment of an actor in the last take.
struct Shot {
  const Cast& cast;
  Recording& recording;
  const Actor& actor;
  float time = 0;
  float since = 0;  // what can't glide changes halfway from the shot before
  std::vector<const ActorState*> actors = actors_in(actor);
  std::vector<Affine> world;  // of each joint

  const DrawBuffers& buffers() const { return actors[0]->output->buffers; }

  void record_joints() {
    for (const ActorState* one : actors) {
      for (std::uint32_t bone = 0; bone < one->posed().size(); ++bone) {
        Joint& joint = recording.joints[world.size()];
        std::vector<Transform>& poses = joint.poses.back();
        const Affine parent = joint.parent < 0 ? Affine{} : world[joint.parent];
        Transform pose = poses.empty() ? joint.rest : poses.back();
        if (is_shown(*one)) {
          pose = node_pose(one->bone_local(bone), parent, one->bone_world(bone), pose);
        }
        poses.push_back(pose);
        world.push_back(parent * to_affine(pose));
      }
    }
  }

  // The points that Godot's skinning takes to `wanted`. They leave their places only for what that
  // lacks: deforms, more than four weights, and meshes that were bound in another pose.
  std::vector<float> points_before_skinning(const Polygon& polygon,
                                            std::span<const Vec2> wanted) const {
    std::vector<Affine> skins(wanted.size(), Affine{{}, {}, {}});
    for (const auto& [joint, weights] : polygon.weights) {
      const Affine move = world[joint] * inverse(recording.joints[joint].bound);
      for (std::size_t i = 0; i < skins.size(); ++i) {
        skins[i].x_axis += move.x_axis * weights[i];
        skins[i].y_axis += move.y_axis * weights[i];
        skins[i].origin += move.origin * weights[i];
      }
    }
    std::vector<float> numbers;
    for (std::size_t i = 0; i < skins.size(); ++i) {
      const Vec2 miss = wanted[i] - skins[i] * polygon.points[i];
      const bool moves = length(miss) > least_miss && can_invert(skins[i]);
      append_point(numbers, polygon.points[i] +
                                (moves ? transform_vector(inverse(skins[i]), miss) : Vec2{}));
    }
    return numbers;
  }

  void record_cut(const DrawnMesh& drawn, Polygon& cut) const {
    const Affine to_bound = recording.joints[cut.cut_joint].bound * inverse(world[cut.cut_joint]);
    const PageInfo page = actor.rig().page(cut.page);
    std::map<std::array<long, 4>, float> numbers;  // of the corners, which pieces share
    std::vector<float> points;
    std::vector<float> uvs;
    std::vector<float> triangles;
    for (const std::uint32_t index : rows(std::span(buffers().indices), drawn.indices)) {
      const Vec2 point = to_bound * buffers().positions[index];
      const Vec2 uv = {buffers().uvs[index].x * page.width, buffers().uvs[index].y * page.height};
      const auto rough = [](float value) { return std::lround(value / least_miss); };
      const auto [corner, is_new] = numbers.emplace(
          std::array{rough(point.x), rough(point.y), rough(uv.x), rough(uv.y)}, numbers.size());
      if (is_new) {
        append_point(points, point);
        append_point(uvs, uv);
      }
      triangles.push_back(corner->second);
    }
    add_sample(cut.footage.back().points, since, std::move(points));
    add_sample(cut.footage.back().uvs, since, std::move(uvs));
    add_sample(cut.footage.back().triangles, since, std::move(triangles));
  }

  bool is_cut(const DrawnMesh& drawn) const {
    const GeometryRow& geometry = drawn.actor->data().geometries[drawn.mesh->geometry];
    const auto is_new = [&](std::uint32_t index) { return index >= buffers().skinned_count; };
    return drawn.indices.count != geometry.indices.count ||
           std::ranges::any_of(rows(std::span(buffers().indices), drawn.indices), is_new);
  }

  void record_polygons() const {
    std::vector<float> visible(recording.polygons.size());
    std::size_t last = 0;
    float z_index = 0;
    for (std::uint32_t slot = 0; slot < buffers().visible_count; ++slot) {
      const DrawnMesh drawn = buffers().drawn(slot);
      if (drawn.indices.count == 0) {
        continue;
      }
      const std::size_t owner = std::ranges::find(actors, drawn.actor) - actors.begin();
      const std::size_t index = cast.polygons.at({owner, drawn.mesh}) + (is_cut(drawn) ? 1 : 0);
      z_index += index < std::exchange(last, index) ? 1 : 0;
      visible[index] = 1;

      Polygon& polygon = recording.polygons[index];
      Footage& footage = polygon.footage.back();
      const Color tint = color_of(*drawn.actor, drawn.part);
      const Color& own = polygon.color;
      add_sample(footage.color, time,
                 {tint.red * own.red, tint.green * own.green, tint.blue * own.blue,
                  tint.opacity * own.opacity});
      add_sample(footage.z_index, since, {z_index});
      if (polygon.is_cut) {
        record_cut(drawn, polygon);
      } else {
        const auto wanted = rows(std::span(buffers().positions), drawn.vertices);
        add_sample(footage.points, time, points_before_skinning(polygon, wanted));
      }
    }
    for (std::size_t i = 0; i < visible.size(); ++i) {
      add_sample(recording.polygons[i].footage.back().visible, since, {visible[i]});
    }
  }
};

void record_take(const Rig& rig, int clip, Take take, const Cast& cast, Recording& recording) {
  std::ranges::for_each(recording.joints, [](Joint& joint) { joint.poses.emplace_back(); });
  std::ranges::for_each(recording.polygons, [](Polygon& one) { one.footage.emplace_back(); });
  Actor actor(rig);
  if (clip >= 0) {
    actor.play(clip);
  }
  double now = take.loops ? -std::ceil(warm_up_seconds / take.length) * take.length : 0;
  float before = 0;
  for (const float time : take.times) {
    const double next = time + (take.loops && time == take.length ? -time_margin : time_margin);
    // A very long clip is skipped through, so that its length doesn't decide how long this takes.
    const double gap = next - std::exchange(now, next);
    const double stepped = std::min(gap, time == 0 ? 60.0 : 0.25);
    if (gap > stepped) {
      actor.update(static_cast<float>(gap - stepped));
    }
    advance(actor, stepped);
    Shot shot = {cast, recording, actor, time, (std::exchange(before, time) + time) / 2};
    shot.record_joints();
    shot.record_polygons();
  }
  recording.takes.push_back(std::move(take));
}

}  // namespace

void add_sample(Samples& samples, float time, std::vector<float> numbers) {
  const std::size_t count = samples.size();
  if (count >= 2 && samples[count - 1].numbers == numbers &&
      samples[count - 2].numbers == numbers) {
    samples.back().time = time;
  } else {
    samples.push_back({time, std::move(numbers)});
  }
}

Recording record(const Rig& rig, Losses& losses) {
  Recording recording = {static_cast<float>(std::max(rig.canvas().width, rig.canvas().height))};
  const Cast cast = make_cast(Actor(rig), recording);
  record_take(rig, -1, {.name = "RESET", .length = 0.001F, .times = {0}}, cast, recording);
  for (int clip = 0; clip < rig.count(Kind::clip); ++clip) {
    if (rig.data().clips[clip].points.count == 0) {
      record_take(rig, clip, plan_take(rig, clip, losses), cast, recording);
    }
  }
  std::erase_if(recording.polygons, [](const Polygon& polygon) {
    return polygon.is_cut && std::ranges::all_of(polygon.footage, [](const Footage& footage) {
             return footage.points.empty();
           });
  });
  return recording;
}

void note_what_stays_behind(const Character& character, Losses& losses) {
  const auto note_each = [&](const auto& things, const std::string& loss) {
    for (const auto& thing : things) {
      losses.add(loss, thing.id);
    }
  };
  note_each(character.constraints, "constraints and springs act only as baked into the clips");
  note_each(character.controls, "controls act only as baked into the clips");
  note_each(character.poses, "named poses are left out");
  note_each(character.expressions, "expressions are left out");
  note_each(character.sounds, "sounds are left out");
  for (const Blend& blend : character.blends) {
    losses.add("blends are left out, but not their clips", blend.name);
  }
  for (const Layer& layer : character.layers) {
    losses.add("layers and their state machines are left out", layer.id);
  }
  const std::string undressed = "outfits and props that are off are hidden polygons";
  for (const Outfit& outfit : character.outfits) {
    if (!outfit.worn) {
      losses.add(undressed, outfit.id);
    }
  }
  for (const Prop& prop : character.props) {
    losses.add(prop.attached ? "props move only within their host's clips" : undressed, prop.id);
  }
  if (character.outline.width > 0) {
    losses.add("the outline is left out");
  }
}

}  // namespace pliant::godot
