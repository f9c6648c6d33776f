// What a rig holds: flat tables that refer to each other by index. They lie in memory just as they
// lie in a .pliant file.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <pliant/math.hpp>
#include <pliant/rig.hpp>

#include "runtime/channels.hpp"

namespace pliant {

// A run of rows in another table.
struct Range {
  std::uint32_t first = 0;
  std::uint32_t count = 0;

  constexpr std::uint32_t end() const { return first + count; }
};

template <typename Row>
std::span<Row> rows(std::span<Row> table, Range range) {
  return table.subspan(range.first, range.count);
}

struct BoneRow {
  Range name;
  std::int32_t parent = -1;  // an earlier bone
};

struct PartRow {
  Range name;
  Range meshes;  // the part's variant channel picks one of these, or none if negative
};

struct MeshRow {
  std::uint32_t geometry = 0;
  std::uint32_t page = 0;
  std::uint32_t first_uv = 0;
};

struct GeometryRow {
  std::uint32_t vertex_count = 0;
  Range blocks;
  Range indices;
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

struct ClipRow {
  Range name;
  float duration = 0;
  LoopMode loop = LoopMode::once;
  Range tracks;
};

struct TrackRow {
  std::uint32_t channel = 0;
  Range pieces;  // at least one, in order of time
};

// Every kind of key becomes cubic pieces at bake, so that sampling has one case.
struct CurvePiece {
  float start = 0;
  std::array<float, 4> coefficients = {};  // of the seconds since `start`, constant first
};

struct ControlRow {
  Range name;
  float min = 0;
  float max = 1;
};

inline constexpr int max_grid_axes = 4;

struct GridRow {
  Range axes;
  Range channels;                 // first those that are added to, then those that are multiplied
  std::uint32_t added_count = 0;  // how many of the first kind
  std::uint32_t first_delta = 0;  // a delta for each channel, pose after pose; factors less 1
};

struct AxisRow {
  std::uint32_t control = 0;
  Range stops;
};

struct PageRow {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  Range encoded;
};

// Spans in a loaded rig, vectors in one that is being baked.
template <template <typename> class Table>
struct RigTables {
  Rect canvas;
  Table<char> names;
  Table<float> rest_values;  // for each channel
  Table<BoneRow> bones;
  Table<PartRow> parts;
  Table<MeshRow> meshes;
  Table<Vec2> uvs;
  Table<GeometryRow> geometries;
  Table<std::uint32_t> indices;
  Table<Range> blocks;  // of skin terms
  Table<SkinTerm> skin_terms;
  Table<std::uint32_t> skin_bones;  // for each skin term
  Table<DeformRow> deforms;
  Table<DeformTerm> deform_terms;
  Table<ClipRow> clips;
  Table<TrackRow> tracks;
  Table<CurvePiece> pieces;
  Table<ControlRow> controls;
  Table<GridRow> grids;
  Table<AxisRow> axes;
  Table<float> stops;
  Table<std::uint32_t> grid_channels;
  Table<float> grid_deltas;
  Table<PageRow> pages;
  Table<std::byte> page_bytes;

  ChannelLayout layout() const {
    return {static_cast<std::uint32_t>(bones.size()), static_cast<std::uint32_t>(parts.size()),
            static_cast<std::uint32_t>(controls.size())};
  }
};

// Calls visit(tag, table...) for each table of the given rigs. The tags name sections in files.
template <typename Visit, typename... Rigs>
void for_each_table(Visit visit, Rigs&... rigs) {
  visit("NAME", rigs.names...);
  visit("REST", rigs.rest_values...);
  visit("BONE", rigs.bones...);
  visit("PART", rigs.parts...);
  visit("MESH", rigs.meshes...);
  visit("UVS ", rigs.uvs...);
  visit("GEOM", rigs.geometries...);
  visit("INDX", rigs.indices...);
  visit("BLCK", rigs.blocks...);
  visit("SKIN", rigs.skin_terms...);
  visit("SKBN", rigs.skin_bones...);
  visit("DEFM", rigs.deforms...);
  visit("DEFT", rigs.deform_terms...);
  visit("CLIP", rigs.clips...);
  visit("TRAK", rigs.tracks...);
  visit("CURV", rigs.pieces...);
  visit("CTRL", rigs.controls...);
  visit("GRID", rigs.grids...);
  visit("AXIS", rigs.axes...);
  visit("STOP", rigs.stops...);
  visit("GRCH", rigs.grid_channels...);
  visit("GRDL", rigs.grid_deltas...);
  visit("PAGE", rigs.pages...);
  visit("PNGS", rigs.page_bytes...);
}

template <typename Row>
using TableView = std::span<const Row>;

// Tables start on multiples of this, so that no vector load straddles two cache lines.
inline constexpr std::size_t table_alignment = 32;

// The most that an actor can draw at once.
struct DrawCapacity {
  std::uint64_t vertices = 0;
  std::uint64_t indices = 0;
};

struct RigData : RigTables<TableView> {
  struct alignas(table_alignment) Chunk {
    std::array<std::byte, table_alignment> bytes;
  };

  std::vector<Chunk> storage;  // what the tables point into
  DrawCapacity capacity;

  std::string_view name(Range range) const { return {&names[range.first], range.count}; }
};

}  // namespace pliant
