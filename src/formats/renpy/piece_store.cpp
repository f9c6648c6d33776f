#include "formats/renpy/piece_store.hpp"

#include <algorithm>
#include <cmath>

#include "formats/renpy/fitting.hpp"
#include "runtime/actor_state.hpp"
#include "runtime/draw/arrange.hpp"

namespace pliant::renpy {
namespace {

// In pixels of the game's screen. A masked shape costs far more room than another.
constexpr float alike_within = 0.25F;
constexpr float masked_alike_within = 0.4F;

constexpr float steps_per_pixel = 8;
constexpr float most_steps = 16383;  // so that the difference of any two fits 16 bits
constexpr std::size_t not_seen = ~std::size_t{0};

static_assert(sizeof(Stamp) == 40);

std::size_t slot_of(const ActorState& root, const DrawnMesh& drawn) {
  const ActorState* actor = drawn.actor;
  while (actor->host != nullptr && actor->host != &root) {
    actor = actor->host;
  }
  return actor == &root ? drawn.part : root.data().parts.size() + actor->index_in_host;
}

std::vector<Vec2> points_of(const DrawnMesh& drawn, const DrawBuffers& buffers) {
  const std::span<const Vec2> positions = buffers.positions;
  const std::span<const Vec2> own = rows(positions, drawn.vertices);
  std::vector<Vec2> points(own.begin(), own.end());
  if (drawn.mask >= 0) {
    const std::span<const Vec2> mask = rows(positions, buffers.drawn(drawn.mask).vertices);
    points.insert(points.end(), mask.begin(), mask.end());
  }
  return points;
}

// Zeros if masks have left nothing of the mesh.
DrawCommand command_of(const DrawnMesh& drawn, const DrawBuffers& buffers) {
  const auto found = std::ranges::find_if(buffers.commands, [&](const DrawCommand& command) {
    return drawn.indices.first < command.first_index + command.index_count;
  });
  return drawn.indices.count > 0 && found != buffers.commands.end() ? *found : DrawCommand{};
}

// A prop that is faded as one picture is faded piece by piece here.
std::array<std::uint8_t, 4> color_bytes(const DrawnMesh& drawn, const DrawBuffers& buffers) {
  const ActorState* group = drawn.actor->appearance.group;
  const auto faded = [&](std::uint8_t value) {
    const float opacity = group != nullptr ? group->opacity : 1;
    return static_cast<std::uint8_t>(std::lround(static_cast<float>(value) * opacity));
  };
  const Rgba color = buffers.colors[drawn.vertices.first];
  return {faded(color.r), faded(color.g), faded(color.b), faded(color.a)};
}

bool are_alike(std::span<const Vec2> some, std::span<const Vec2> others, float within) {
  return std::ranges::equal(some, others, [&](Vec2 one, Vec2 other) {
    return dot(one - other, one - other) <= within * within;
  });
}

template <typename Value>
std::size_t append_bytes(std::vector<std::byte>& bytes, const std::vector<Value>& values) {
  const std::size_t offset = bytes.size();
  const std::span<const std::byte> added = std::as_bytes(std::span(values));
  bytes.insert(bytes.end(), added.begin(), added.end());
  return offset;
}

// How far the points are from `base`: each x less the one before, then each y. Neighbours move
// alike, so these are small numbers that deflate well.
std::vector<std::int16_t> packed_offsets(std::span<const Vec2> points, std::span<const Vec2> base) {
  std::vector<std::int16_t> packed;
  for (const auto axis : {&Vec2::x, &Vec2::y}) {
    long before = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
      const float offset = (points[i].*axis - base[i].*axis) * steps_per_pixel;
      const long steps = std::lround(confine(offset, -most_steps, most_steps));
      packed.push_back(static_cast<std::int16_t>(steps - before));
      before = steps;
    }
  }
  return packed;
}

// Clears the low bits, which show nowhere and don't deflate.
std::vector<Vec2> coarse(std::vector<Vec2> points, float steps) {
  for (Vec2& point : points) {
    point = {std::round(point.x * steps) / steps, std::round(point.y * steps) / steps};
  }
  return points;
}

}  // namespace

int PieceStore::piece_of(const DrawnMesh& drawn, Rgba dark) {
  std::vector<std::ptrdiff_t> key = {drawn.mesh - drawn.actor->data().meshes.data(), dark.r, dark.g,
                                     dark.b};
  for (const ActorState* actor = drawn.actor; actor != nullptr; actor = actor->host) {
    key.push_back(actor->index_in_host);
  }
  const int piece = pieces_.emplace(std::move(key), static_cast<int>(pieces_.size())).first->second;
  shapes_of_.resize(pieces_.size());
  return piece;
}

int PieceStore::add_shape(int piece, std::vector<Vec2> points, const Affine& to_stance,
                          const DrawnMesh& drawn, const DrawBuffers& buffers) {
  const bool masked = drawn.mask >= 0;
  int mesh = -1;
  for (const int index : shapes_of_[piece]) {
    const Shape& shape = shapes_[index];
    if (are_alike(points, shape.points, masked ? masked_alike_within : alike_within)) {
      return index;
    }
    mesh = masked || shape.masked ? mesh : shape.mesh;
  }
  if (mesh < 0) {
    mesh = static_cast<int>(meshes_.size());
    StoredMesh& added = meshes_.emplace_back(StoredMesh{piece, command_of(drawn, buffers)});
    std::vector<std::size_t> renumbered(buffers.positions.size(), not_seen);
    const auto take = [&](std::uint32_t vertex) {
      if (renumbered[vertex] == not_seen) {
        renumbered[vertex] = added.positions.size();
        added.positions.push_back(to_stance * buffers.positions[vertex]);
        added.uvs.push_back(buffers.uvs[vertex]);
      }
      return static_cast<std::uint32_t>(renumbered[vertex]);
    };
    for (std::uint32_t i = 0; !masked && i < drawn.vertices.count; ++i) {
      take(drawn.vertices.first + i);
    }
    for (const std::uint32_t vertex : rows(std::span(buffers.indices), drawn.indices)) {
      added.indices.push_back(take(vertex));
    }
    added.positions = coarse(std::move(added.positions), 32);
    added.uvs = coarse(std::move(added.uvs), 65536);
  }
  shapes_of_[piece].push_back(static_cast<int>(shapes_.size()));
  shapes_.push_back({mesh, std::move(points), masked});
  return shapes_of_[piece].back();
}

Frame PieceStore::capture(const Actor& actor, Stance& stance) {
  const ActorState& root = ActorState::of(actor);
  const DrawBuffers& buffers = root.output->buffers;
  Frame frame(root.data().parts.size() + root.props.size());
  for (std::uint32_t slot = 0; slot < buffers.visible_count; ++slot) {
    const DrawnMesh drawn = buffers.drawn(slot);
    if (drawn.indices.count == 0) {
      continue;
    }
    const int piece = piece_of(drawn, command_of(drawn, buffers).dark);
    std::vector<Vec2> points = points_of(drawn, buffers);
    std::vector<Vec2>& start = stance[piece];
    if (start.size() != points.size()) {
      start = points;
    }
    const Affine moved = fitted_matrix(start, points);
    const Affine back = inverse(moved);
    std::ranges::transform(points, points.begin(), [&](Vec2 point) { return back * point; });
    const DrawOrder order = outermost_order(drawn);
    frame[slot_of(root, drawn)].push_back(
        {add_shape(piece, std::move(points), back, drawn, buffers),
         order.place,
         order.part,
         color_bytes(drawn, buffers),
         {moved.x_axis.x, moved.x_axis.y, moved.y_axis.x, moved.y_axis.y, moved.origin.x,
          moved.origin.y}});
  }
  return frame;
}

int PieceStore::add_run(std::span<const Frame> frames, std::size_t slot) {
  Run run;
  for (const Frame& frame : frames) {
    run.push_back(frame[slot]);
  }
  if (std::ranges::all_of(run, [&](const auto& stamps) { return stamps == run.front(); })) {
    run.resize(1);
  }
  return runs_.emplace(std::move(run), static_cast<int>(runs_.size())).first->second;
}

std::vector<std::byte> PieceStore::write(nlohmann::json& index) const {
  std::vector<std::byte> bytes;
  nlohmann::json& runs = index["runs"] = nlohmann::json::array();
  for (const auto& [run, number] : runs_) {
    const std::size_t width = std::ranges::max(run, {}, &std::vector<Stamp>::size).size();
    runs[number] = {bytes.size(), run.size(), width};
    for (std::vector<Stamp> stamps : run) {
      stamps.resize(width);
      append_bytes(bytes, stamps);
    }
  }
  nlohmann::json& meshes = index["meshes"] = nlohmann::json::array();
  for (const StoredMesh& mesh : meshes_) {
    const Rgba dark = mesh.command.dark;
    meshes.push_back({append_bytes(bytes, mesh.positions),
                      mesh.positions.size(),
                      mesh.indices.size(),
                      mesh.piece,
                      mesh.command.page,
                      static_cast<int>(mesh.command.blend),
                      {dark.r, dark.g, dark.b}});
    append_bytes(bytes, mesh.uvs);
    append_bytes(bytes, mesh.indices);
  }
  nlohmann::json& shapes = index["shapes"] = nlohmann::json::array();
  for (const Shape& shape : shapes_) {
    nlohmann::json offset;  // a masked shape is its mesh as it is
    if (!shape.masked) {
      offset = append_bytes(bytes, packed_offsets(shape.points, meshes_[shape.mesh].positions));
    }
    shapes.push_back({shape.mesh, offset});
  }
  return bytes;
}

}  // namespace pliant::renpy
