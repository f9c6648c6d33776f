// Lays bones along a chain of cubic Béziers, by distance.
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "runtime/bones/solvers.hpp"
#include "runtime/skinning.hpp"

namespace pliant {
namespace {

// A path's length is measured at this many points of each curve.
constexpr std::uint32_t samples_per_curve = 16;

// A rough path is sampled this often, and each curve is then taken to be as long as these chords.
constexpr std::uint32_t rough_samples = 10;
constexpr std::uint32_t rough_chords = 4;

struct PathPoint {
  Vec2 position;
  Vec2 tangent;  // of any length, and 0 on a path of none
};

struct PosedPath {
  std::span<const Vec2> points;
  std::span<const float> distances;  // from the start, to each sample
  bool closed = false;
  std::uint32_t samples = samples_per_curve;  // of each curve

  float total() const { return distances.back(); }

  Vec2 end_of(std::uint32_t curve) const {
    return points[3 * curve + 3 < points.size() ? 3 * curve + 3 : 0];
  }

  PathPoint on_curve(std::uint32_t curve, float t) const {
    const std::uint32_t first = 3 * curve;
    const Vec2 start = points[first];
    const Vec2 end = end_of(curve);
    const Vec2 middle = mix(points[first + 1], points[first + 2], t);
    const Vec2 early = mix(mix(start, points[first + 1], t), middle, t);
    const Vec2 late = mix(middle, mix(points[first + 2], end, t), t);
    // A handle may lie on its point, and then gives no direction there.
    return {mix(early, late, t), early != late ? late - early : end - start};
  }

  // An open path goes on straight beyond its ends. The search starts from the last one's `sample`.
  PathPoint at_distance(float distance, std::uint32_t& sample) const {
    if (closed && total() > 0) {
      distance -= total() * std::floor(distance / total());
    }
    const float within = confine(distance, 0, total());
    while (sample > 0 && distances[sample] > within) {
      --sample;
    }
    while (sample + 2 < distances.size() && distances[sample + 1] <= within) {
      ++sample;
    }
    const float step = distances[sample + 1] - distances[sample];
    const float fraction = step > 0 ? (within - distances[sample]) / step : 0;
    PathPoint point = on_curve(sample / samples, (static_cast<float>(sample % samples) + fraction) /
                                                     static_cast<float>(samples));
    if (distance != within) {
      point.position += normalized(point.tangent) * (distance - within);
    }
    return point;
  }
};

// A chord of a cubic is a sum of the ways from its start to its three other points. These are their
// factors for a row of chords, which makes measuring a curve one loop of vectors.
struct ChordFactors {
  using Row = std::array<float, samples_per_curve>;
  Row leaving = {};
  Row arriving = {};
  Row end = {};

  // Sets the chords from `first` on to those of equal steps along the whole curve.
  constexpr ChordFactors with_steps(std::uint32_t first, std::uint32_t steps) const {
    ChordFactors factors = *this;
    for (std::uint32_t step = 0; step < steps; ++step) {
      const auto change = [&](auto bernstein) {
        return static_cast<float>(bernstein((step + 1.0) / steps) - bernstein(1.0 * step / steps));
      };
      factors.leaving[first + step] = change([](double t) { return 3 * t * (1 - t) * (1 - t); });
      factors.arriving[first + step] = change([](double t) { return 3 * t * t * (1 - t); });
      factors.end[first + step] = change([](double t) { return t * t * t; });
    }
    return factors;
  }
};

constexpr ChordFactors fine_factors = ChordFactors{}.with_steps(0, samples_per_curve);
constexpr ChordFactors rough_factors =
    ChordFactors{}.with_steps(0, rough_samples).with_steps(rough_samples, rough_chords);

ChordFactors::Row chord_lengths(const PosedPath& path, std::uint32_t curve,
                                const ChordFactors& factors) {
  const Vec2 start = path.points[3 * curve];
  const Vec2 leaving = path.points[3 * curve + 1] - start;
  const Vec2 arriving = path.points[3 * curve + 2] - start;
  const Vec2 end = path.end_of(curve) - start;
  ChordFactors::Row lengths = {};
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    lengths[i] = length(leaving * factors.leaving[i] + arriving * factors.arriving[i] +
                        end * factors.end[i]);
  }
  return lengths;
}

// Goes on from the distance to the curve's start, which `distances` has first.
void measure_finely(const PosedPath& path, std::uint32_t curve, float* distances) {
  const ChordFactors::Row lengths = chord_lengths(path, curve, fine_factors);
  for (std::uint32_t i = 0; i < samples_per_curve; ++i) {
    distances[i + 1] = distances[i] + lengths[i];
  }
}

void measure_roughly(const PosedPath& path, std::uint32_t curve, float* distances) {
  const ChordFactors::Row lengths = chord_lengths(path, curve, rough_factors);
  const auto sum = [&](std::uint32_t first, std::uint32_t count) {
    return std::accumulate(&lengths[first + 1], &lengths[first + count], lengths[first]);
  };
  const float sampled = sum(0, rough_samples);
  const float scale = sampled > 0 ? sum(rough_samples, rough_chords) / sampled : 1;
  for (std::uint32_t i = 0; i < rough_samples; ++i) {
    distances[i + 1] = distances[i] + lengths[i] * scale;
  }
}

PosedPath pose_path(const Armature& armature, const GeometryRow& geometry, std::uint32_t curves,
                    const PathRow& row, Scratch scratch) {
  const std::span<Vec2> points = scratch.take<Vec2>(geometry.blocks.count * block_size);
  skin(armature.rig, geometry, {{armature.matrices, armature.rig.bones.size()}, armature.channels},
       points.data());
  const bool closed = row.closed != 0;
  const bool is_measured = row.lengths.count < curves;
  const std::uint32_t samples = !is_measured     ? 1
                                : row.rough != 0 ? rough_samples
                                                 : samples_per_curve;
  const std::span<float> distances = scratch.take<float>(curves * samples + 1);
  const PosedPath path = {points.first(3 * curves + (closed ? 0 : 1)), distances, closed, samples};
  distances[0] = 0;
  for (std::uint32_t curve = 0; curve < curves; ++curve) {
    if (!is_measured) {
      distances[curve + 1] = armature.rig.stops[row.lengths.first + curve];
    } else if (row.rough != 0) {
      measure_roughly(path, curve, &distances[curve * samples]);
    } else {
      measure_finely(path, curve, &distances[curve * samples]);
    }
  }
  return path;
}

// A bone from its start to its tip, as posed.
Vec2 span_of(const Armature& armature, std::uint32_t bone) {
  return transform_vector(armature.matrices[bone], armature.bones[bone].tip);
}

// How far along the path the bone after this one starts.
float room_for(const Armature& armature, std::uint32_t bone, Spacing mode, float spacing,
               float path_length, float chain_length) {
  const float posed_length = length(span_of(armature, bone));
  const auto scale = [&] {
    const float rest_length = length(armature.bones[bone].tip);
    return rest_length > 0 ? posed_length / rest_length : 1;
  };
  switch (mode) {
    case Spacing::length:
      return posed_length + spacing * scale();
    case Spacing::fixed:
      return spacing * scale();
    case Spacing::fraction:
      return spacing * path_length;
    case Spacing::spread:
      break;
  }
  return chain_length > 0 ? spacing * path_length * posed_length / chain_length : 0;
}

}  // namespace

void solve_path(const Stack& stack, const Job& job, const PathRow& row,
                const GeometryRow& geometry) {
  const bool closed = row.closed != 0;
  const std::uint32_t curves = (geometry.vertex_count - (closed ? 0 : 1)) / 3;
  if (geometry.vertex_count == 0 || curves == 0) {
    return;
  }
  const Armature& armature = stack.armature;
  const PosedPath path = pose_path(armature, geometry, curves, row, stack.scratch);
  const ConstraintValues& values = job.values;
  const float turn_share = values.mix * values.mix_rotation;
  float chain_length = 0;
  // Bones that only mark points span the path from the first to the start of the last.
  const std::size_t spanning = job.links.size() - (row.turn == PathTurn::tangent ? 1 : 0);
  for (std::size_t i = 0; row.spacing_mode == Spacing::spread && i < spanning; ++i) {
    chain_length += length(span_of(armature, job.links[i].bone));
  }

  float along = values.position * (row.position_in_pixels != 0 ? 1 : path.total());
  std::uint32_t sample = 0;
  PathPoint here = path.at_distance(along, sample);
  for (const LinkRow& link : job.links) {
    along +=
        room_for(armature, link.bone, row.spacing_mode, values.spacing, path.total(), chain_length);
    PathPoint next = path.at_distance(along, sample);
    const Vec2 to_next = next.position - here.position;
    const bool follows_tangent = row.turn == PathTurn::tangent || to_next == Vec2{};
    const Vec2 heading = follows_tangent ? here.tangent : to_next;

    Affine matrix = armature.matrices[link.bone];
    const Vec2 span = span_of(armature, link.bone);
    if (row.turn == PathTurn::stretch && span != Vec2{}) {
      matrix.x_axis = matrix.x_axis * (1 + (length(to_next) / length(span) - 1) * turn_share);
    } else if (row.turn == PathTurn::chain && row.offset_rotation == 0) {
      next.position =
          mix(next.position, here.position + normalized(heading) * length(span), turn_share);
    }
    const Vec2 turn = turn_towards(span != Vec2{} ? span : matrix.x_axis, heading,
                                   row.offset_rotation * handedness(matrix), turn_share);

    const Vec2 move = (here.position - matrix.origin) * values.mix;
    armature.matrices[link.bone] = {
        rotated(matrix.x_axis, turn), rotated(matrix.y_axis, turn),
        matrix.origin + Vec2{move.x * values.mix_x, move.y * values.mix_y}};
    here = next;
  }
  // Only now, since a child may come before its parent on the path.
  for (const LinkRow& link : job.links) {
    place_bones(armature, link.between);
    adopt_matrix(armature, link);
  }
}

std::size_t scratch_for_path(std::size_t points) {
  return Scratch::size_of<Vec2>(points) +
         Scratch::size_of<float>(points / 3 * samples_per_curve + 1);
}

}  // namespace pliant
