// Keeps sampled frames small. Each mesh that is drawn, a piece, is split into a matrix and a shape,
// and shapes that are alike are kept once. So a limb or an eye that only moves costs six numbers a
// frame, and a blink's shape can be put in under any frame's matrix.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <nlohmann/json.hpp>
#include <vector>

#include <pliant/actor.hpp>

#include "runtime/draw/buffers.hpp"

namespace pliant::renpy {

// A piece in one frame, as the file has it.
struct Stamp {
  std::int32_t shape = -1;  // none where a run is filled up
  std::int32_t place = 0;   // this and `over` sort it among those of other slots
  std::uint32_t over = 0;
  std::array<std::uint8_t, 4> color = {};
  std::array<float, 6> matrix = {};

  friend auto operator<=>(const Stamp&, const Stamp&) = default;
};

// For each slot, what it draws. A slot is a part, or after those a whole prop.
using Frame = std::vector<std::vector<Stamp>>;

// The vertices of each piece before anything moved it, which its matrices start from.
using Stance = std::map<int, std::vector<Vec2>>;

class PieceStore {
 public:
  // A piece that the stance lacks is added to it as it is now.
  Frame capture(const Actor& actor, Stance& stance);

  // Stores one slot of the frames, and returns its number. Equal runs get the same.
  int add_run(std::span<const Frame> frames, std::size_t slot);

  // Adds "runs", "shapes" and "meshes", which point into the bytes that it returns.
  std::vector<std::byte> write(nlohmann::json& index) const;

 private:
  // Triangles. A masked piece has one for each shape, and any other one in all.
  struct StoredMesh {
    int piece = 0;
    DrawCommand command;
    std::vector<Vec2> positions;
    std::vector<Vec2> uvs;
    std::vector<std::uint32_t> indices;
  };

  struct Shape {
    int mesh = 0;
    std::vector<Vec2> points;  // the piece's vertices, then its mask's
    bool masked = false;
  };

  using Run = std::vector<std::vector<Stamp>>;

  int piece_of(const DrawnMesh& drawn, Rgba dark);
  int add_shape(int piece, std::vector<Vec2> points, const Affine& to_stance,
                const DrawnMesh& drawn, const DrawBuffers& buffers);

  std::map<std::vector<std::ptrdiff_t>, int> pieces_;
  std::vector<std::vector<int>> shapes_of_;  // for each piece
  std::vector<StoredMesh> meshes_;
  std::vector<Shape> shapes_;
  std::map<Run, int> runs_;
};

}  // namespace pliant::renpy
