// Parts, meshes and skin, baked.
#pragma once

#include <array>

#include <pliant/character/drawing.hpp>

#include "runtime/channels.hpp"
#include "runtime/rows/range.hpp"

namespace pliant {

// Each of the colour's numbers is from 0 to 1.
inline Rgba premultiplied_bytes(const Color& color) {
  const auto byte = [&](float value) {
    return static_cast<std::uint8_t>(confine(value * color.opacity * 255 + 0.5F, 0, 255));
  };
  return {byte(color.red), byte(color.green), byte(color.blue), byte(1)};
}

struct PartRow {
  Range name;
  Range variants;
  BlendMode blend = BlendMode::normal;
  std::int32_t mask = -1;  // a part
  Flag is_mask = 0;
};

struct VariantRow {
  Range name;
  Range meshes;  // the part's own, and those of outfits
};

struct MeshRow {
  std::uint32_t geometry = 0;
  std::int32_t page = -1;  // none if it draws nothing
  std::uint32_t first_uv = 0;
  std::int32_t outfit = -1;
  Flag extra = 0;
  std::int32_t depth = 0;
  Rgba color;                     // premultiplied
  std::int32_t clips_until = -1;  // a part
};

struct GeometryRow {
  std::uint32_t vertex_count = 0;
  Range blocks;
  Range indices;
  Range edges;  // in `indices`, two for each edge of its outline; only for masks and polygons
  Range deforms;
};

// Vertices are skinned in blocks, the last of which is filled up with copies of the last vertex.
// Within a block each bone is loaded once, and nothing is gathered.
inline constexpr std::uint32_t block_size = 8;
using BlockFloats = std::array<float, block_size>;

constexpr std::uint32_t blocks_for(std::uint32_t vertex_count) {
  return vertex_count / block_size + (vertex_count % block_size != 0 ? 1 : 0);
}

// One bone's pull on one block: each vertex in that bone's space, already times its weight.
struct SkinTerm {
  BlockFloats x = {};
  BlockFloats y = {};
  BlockFloats weight = {};
};

struct DeformRow {
  std::uint32_t channel = 0;
  Range terms;  // only for the blocks that it moves
};

// Skinning is linear, so a deform is a further term: offsets in a bone's space, times its weight.
struct DeformTerm {
  std::uint32_t block = 0;  // within the geometry
  std::uint32_t bone = 0;
  BlockFloats x = {};
  BlockFloats y = {};
};

struct PageRow {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  Range encoded;
};

}  // namespace pliant
