#include "runtime/draw/clipping.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "runtime/draw/cutting.hpp"

namespace pliant {
namespace {

bool reaches_left_of(const CutLine& cut, const CutLine& edge) {
  const float start = cross(cut.along, edge.from - cut.from);
  return std::min(start, start + cross(cut.along, edge.along) * edge.length) < -on_line;
}

// Cuts one triangle after another. It goes on with one half of each split, and the other waits.
class Cutter {
 public:
  Cutter(const Mask& mask, ListBuffers& buffers) : mask_(mask), buffers_(buffers) {
    Scratch scratch = mask.scratch;
    const std::size_t edges = mask.edges.size() * MaskEdges::size;
    lines_ = scratch.take<CutLine>(edges).data();
    sides_ = scratch.take<float>(most_corners(edges));
    piece_ = scratch.take<ClipCorner>(most_corners(edges)).data();
    spare_ = scratch.take<ClipCorner>(most_corners(edges)).data();
    waiting_corners_ = scratch.take<ClipCorner>(most_waiting_corners(edges));
    waiting_ = scratch.take<WaitingPiece>(edges).data();
  }

  void append(const std::array<std::uint32_t, 3>& vertices) {
    Bounds box;
    for (std::size_t i = 0; i < 3; ++i) {
      piece_[i] = {buffers_.positions[vertices[i]], buffers_.uvs[vertices[i]]};
      box.include(piece_[i].position);
    }
    const Bounds& reach = mask_.bounds;
    if (box.min.x > reach.max.x || reach.min.x > box.max.x || box.min.y > reach.max.y ||
        reach.min.y > box.max.y) {
      return;
    }
    size_ = 3;
    line_count_ = find_lines(mask_, piece_, box, lines_);
    for (std::uint32_t line = 0; line < line_count_; ++line) {
      split(line);
    }
    if (waiting_count_ > 0) {
      append_pieces(buffers_.colors[vertices[0]]);
    } else if (is_inside()) {
      std::ranges::copy(vertices, buffers_.indices.extend(3));
    }
  }

 private:
  void append_pieces(Rgba color) {
    while (true) {
      if (is_inside()) {
        append_fan(color);
      }
      if (waiting_count_ == 0) {
        return;
      }
      const WaitingPiece next = waiting_[--waiting_count_];
      size_ = next.corner_count;
      corners_waiting_ -= size_;
      std::copy_n(&waiting_corners_[corners_waiting_], size_, piece_);
      // It lies left of the line that it was cut off along. Most other edges lie right of that.
      const CutLine cut = lines_[next.line];
      for (std::uint32_t line = next.line + 1; line < line_count_; ++line) {
        if (reaches_left_of(cut, lines_[line])) {
          split(line);
        }
      }
    }
  }

  void append_fan(Rgba color) {
    const auto first = static_cast<std::uint32_t>(buffers_.positions.size());
    buffers_.resize_vertices(first + size_);
    for (std::uint32_t i = 0; i < size_; ++i) {
      buffers_.positions[first + i] = piece_[i].position;
      buffers_.uvs[first + i] = piece_[i].uv;
      buffers_.colors[first + i] = color;
    }
    std::uint32_t* indices = buffers_.indices.extend(3 * (size_ - 2));
    for (std::uint32_t i = 2; i < size_; ++i) {
      *indices++ = first;
      *indices++ = first + i - 1;
      *indices++ = first + i;
    }
  }

  bool is_inside() const {
    Vec2 sum;
    for (std::uint32_t i = 0; i < size_; ++i) {
      sum += piece_[i].position;
    }
    return mask_holds(mask_, sum / static_cast<float>(size_));
  }

  // Notes how far each corner is to the right of the line.
  bool is_parted_by(const CutLine line) {
    float least = 0;
    float most = 0;
    for (std::uint32_t i = 0; i < size_; ++i) {
      const float side = cross(line.along, piece_[i].position - line.from);
      sides_[i] = side;
      least = std::min(least, side);
      most = std::max(most, side);
    }
    return least < -on_line && most > on_line;
  }

  // Always worked out from the same end, so that neighbouring triangles agree on it.
  ClipCorner crossing(std::uint32_t left, std::uint32_t right) const {
    const float fraction = sides_[left] / (sides_[left] - sides_[right]);
    return {mix(piece_[left].position, piece_[right].position, fraction),
            mix(piece_[left].uv, piece_[right].uv, fraction)};
  }

  // Does nothing unless the edge itself runs through the piece, and not only its line.
  void split(std::uint32_t index) {
    const CutLine line = lines_[index];
    if (!is_parted_by(line)) {
      return;
    }
    // Only slivers that rounding has made concave can outgrow the room. They stay whole.
    if (2 * size_ > sides_.size() || corners_waiting_ + 2 * size_ > waiting_corners_.size()) {
      return;
    }
    ClipCorner* const first_left = &waiting_corners_[corners_waiting_];
    ClipCorner* left = first_left;
    ClipCorner* right = spare_;
    float enters = std::numeric_limits<float>::infinity();
    float leaves = -enters;
    const auto share = [&](const ClipCorner& corner) {
      *left++ = corner;
      *right++ = corner;
      const float along = dot(corner.position - line.from, line.along);
      enters = std::min(enters, along);
      leaves = std::max(leaves, along);
    };
    for (std::uint32_t i = 0, last = size_ - 1; i < size_; last = i++) {
      if (sides_[i] < -on_line) {
        if (sides_[last] > on_line) {
          share(crossing(i, last));
        }
        *left++ = piece_[i];
      } else if (sides_[i] > on_line) {
        if (sides_[last] < -on_line) {
          share(crossing(last, i));
        }
        *right++ = piece_[i];
      } else {
        share(piece_[i]);
      }
    }
    if (leaves > 0 && enters < line.length) {
      waiting_[waiting_count_++] = {static_cast<std::uint32_t>(left - first_left), index};
      corners_waiting_ += left - first_left;
      size_ = static_cast<std::uint32_t>(right - spare_);
      std::swap(piece_, spare_);
    }
  }

  const Mask& mask_;
  ListBuffers& buffers_;
  CutLine* lines_ = nullptr;  // those near the triangle
  std::uint32_t line_count_ = 0;

  ClipCorner* piece_ = nullptr;
  std::uint32_t size_ = 0;
  std::span<float> sides_;  // for each of its corners
  ClipCorner* spare_ = nullptr;

  // The pieces that wait are a stack, and so are their corners.
  WaitingPiece* waiting_ = nullptr;
  std::size_t waiting_count_ = 0;
  std::span<ClipCorner> waiting_corners_;
  std::size_t corners_waiting_ = 0;
};

}  // namespace

void append_clipped(const Mask& mask, std::span<const std::uint32_t> triangles,
                    std::uint32_t first_vertex, ListBuffers& buffers) {
  Cutter cutter(mask, buffers);
  for (std::size_t i = 0; i < triangles.size(); i += 3) {
    cutter.append({first_vertex + triangles[i], first_vertex + triangles[i + 1],
                   first_vertex + triangles[i + 2]});
  }
}

}  // namespace pliant
