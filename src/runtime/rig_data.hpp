// What a rig holds: flat tables that refer to each other by index. They lie in memory just as they
// lie in a .pliant file.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <pliant/character/motion.hpp>
#include <pliant/rig.hpp>

#include "runtime/buffer.hpp"
#include "runtime/channels.hpp"
#include "runtime/rows/bones.hpp"
#include "runtime/rows/drawing.hpp"
#include "runtime/rows/dress.hpp"
#include "runtime/rows/motion.hpp"

namespace pliant {

// What there is only one of.
struct WholeRow {
  Outline outline;
  Life life;
  Range placed_last;  // in `lists`: the bones to bring up to date after the last constraint
};

struct NameRow {
  Range name;
};

// Spans in a loaded rig, vectors in one that is being baked.
template <template <typename> class Table>
struct RigTables {
  Rect canvas;
  Table<WholeRow> whole;
  Table<char> names;
  Table<std::uint32_t> lists;  // of indices, for rows that have several
  Table<float> rest_values;    // for each channel

  Table<BoneRow> bones;
  Table<ConstraintRow> constraints;
  Table<LinkRow> links;
  Table<IkRow> iks;
  Table<LimitRotation> limits;
  Table<TransformRow> transforms;
  Table<PathRow> paths;
  Table<SpringRow> springs;

  Table<PartRow> parts;
  Table<VariantRow> variants;
  Table<MeshRow> meshes;
  Table<Vec2> uvs;
  Table<GeometryRow> geometries;
  Table<std::uint32_t> indices;
  Table<Range> blocks;  // of skin terms, at least one each
  Table<SkinTerm> skin_terms;
  Table<std::uint32_t> skin_bones;  // for each skin term
  Table<NameRow> deform_names;
  Table<DeformRow> deforms;
  Table<DeformTerm> deform_terms;

  Table<ClipRow> clips;
  Table<BlendPointRow> blend_points;
  Table<TrackRow> tracks;
  Table<CurvePiece> pieces;
  Table<std::uint32_t> slice_pieces;
  Table<CueRow> cues;
  Table<AmbientRow> ambient;
  Table<PoseRow> poses;
  Table<SettingRow> settings;

  Table<ControlRow> controls;
  Table<GridRow> grids;
  Table<AxisRow> axes;
  Table<float> stops;  // of grids, and along paths
  Table<std::uint32_t> grid_channels;
  Table<float> grid_deltas;

  Table<ParameterRow> parameters;
  Table<LayerRow> layers;
  Table<StateRow> states;
  Table<TransitionRow> transitions;
  Table<ConditionRow> conditions;

  Table<OutfitRow> outfits;
  Table<ExpressionRow> expressions;
  Table<PropRow> props;
  Table<PlaceRow> places;
  Table<AimRow> aims;
  Table<Range> rig_files;  // of the props' rigs, one after another
  Table<std::byte> rig_bytes;

  Table<SoundRow> sounds;
  Table<std::byte> sound_bytes;
  Table<PageRow> pages;
  Table<std::byte> page_bytes;
};

// Calls visit(tag, table...) for each table of the given rigs. The tags name sections in files.
template <typename Visit, typename... Rigs>
void for_each_table(Visit visit, Rigs&... rigs) {
  visit("WHOL", rigs.whole...);
  visit("NAME", rigs.names...);
  visit("LIST", rigs.lists...);
  visit("REST", rigs.rest_values...);
  visit("BONE", rigs.bones...);
  visit("CONS", rigs.constraints...);
  visit("LINK", rigs.links...);
  visit("IKIN", rigs.iks...);
  visit("LIMT", rigs.limits...);
  visit("XFRM", rigs.transforms...);
  visit("PATH", rigs.paths...);
  visit("SPRG", rigs.springs...);
  visit("PART", rigs.parts...);
  visit("VARI", rigs.variants...);
  visit("MESH", rigs.meshes...);
  visit("UVS ", rigs.uvs...);
  visit("GEOM", rigs.geometries...);
  visit("INDX", rigs.indices...);
  visit("BLCK", rigs.blocks...);
  visit("SKIN", rigs.skin_terms...);
  visit("SKBN", rigs.skin_bones...);
  visit("DEFN", rigs.deform_names...);
  visit("DEFM", rigs.deforms...);
  visit("DEFT", rigs.deform_terms...);
  visit("CLIP", rigs.clips...);
  visit("BLND", rigs.blend_points...);
  visit("TRAK", rigs.tracks...);
  visit("CURV", rigs.pieces...);
  visit("SLIC", rigs.slice_pieces...);
  visit("CUES", rigs.cues...);
  visit("AMBI", rigs.ambient...);
  visit("POSE", rigs.poses...);
  visit("SETT", rigs.settings...);
  visit("CTRL", rigs.controls...);
  visit("GRID", rigs.grids...);
  visit("AXIS", rigs.axes...);
  visit("STOP", rigs.stops...);
  visit("GRCH", rigs.grid_channels...);
  visit("GRDL", rigs.grid_deltas...);
  visit("PARM", rigs.parameters...);
  visit("LAYR", rigs.layers...);
  visit("STAT", rigs.states...);
  visit("TRAN", rigs.transitions...);
  visit("COND", rigs.conditions...);
  visit("OUTF", rigs.outfits...);
  visit("EXPR", rigs.expressions...);
  visit("PROP", rigs.props...);
  visit("PLAC", rigs.places...);
  visit("AIMS", rigs.aims...);
  visit("RIGS", rigs.rig_files...);
  visit("RIGB", rigs.rig_bytes...);
  visit("SNDS", rigs.sounds...);
  visit("SNDB", rigs.sound_bytes...);
  visit("PAGE", rigs.pages...);
  visit("PNGS", rigs.page_bytes...);
}

// Returns visit(table) for the table whose rows are the things of a kind. Each row has a name.
template <typename Tables, typename Visit>
auto visit_kind(const Tables& rig, Kind kind, Visit visit) {
  switch (kind) {
    case Kind::bone:
      return visit(rig.bones);
    case Kind::part:
      return visit(rig.parts);
    case Kind::deform:
      return visit(rig.deform_names);
    case Kind::control:
      return visit(rig.controls);
    case Kind::constraint:
      return visit(rig.constraints);
    case Kind::outfit:
      return visit(rig.outfits);
    case Kind::prop:
      return visit(rig.props);
    case Kind::expression:
      return visit(rig.expressions);
    case Kind::pose:
      return visit(rig.poses);
    case Kind::clip:
      return visit(rig.clips);
    case Kind::layer:
      return visit(rig.layers);
    case Kind::state:
      return visit(rig.states);
    case Kind::parameter:
      return visit(rig.parameters);
    case Kind::sound:
      break;
  }
  return visit(rig.sounds);
}

template <typename Row>
using TableView = std::span<const Row>;

// Tables start on multiples of this, so that no vector load straddles two cache lines.
inline constexpr std::size_t table_alignment = 32;

// The most that an actor and its props can need at once.
struct Capacity {
  std::uint64_t actors = 1;
  std::uint64_t channels = 0;  // counted once for each layer
  std::uint64_t meshes = 0;
  std::uint64_t vertices = 0;
  std::uint64_t indices = 0;
  std::uint64_t mask_edges = 0;  // of the largest mask
  std::uint64_t events = 0;      // in an update that is no longer than its clips
};

// The most that any of a rig's own constraints works with.
struct SolverRoom {
  std::size_t links = 0;
  std::size_t path_points = 0;  // with padding
};

// How many pages and sounds the outermost rig has. Those within it refer to them too.
struct SharedCounts {
  std::size_t pages = 0;
  std::size_t sounds = 0;
};

// The channels that life moves, each -1 if the rig lacks that control.
using LifeChannels = std::array<std::int32_t, 9>;

struct Remarks;

struct RigData : RigTables<TableView> {
  LaneBuffer<std::byte> storage;  // what the tables point into

  // Worked out on loading.
  std::vector<Rig> prop_rigs;
  SharedCounts shared;
  ChannelLayout layout;
  Buffer<Blending> blendings;  // for each channel
  LifeChannels life_channels = {};
  // Those that its clips, poses, controls or expressions write, in order; bones' are not listed.
  Buffer<std::uint32_t> moved_channels;
  Capacity capacity;
  SolverRoom solver_room;

  // As Rig::load(), for a rig at some depth within another.
  static std::optional<Rig> load(std::span<const std::byte> file, std::optional<SharedCounts> outer,
                                 int depth, Remarks& fault);

  std::string_view name(Range range) const { return {&names[range.first], range.count}; }

  std::uint32_t count(Kind kind) const {
    return visit_kind(*this, kind,
                      [](auto table) { return static_cast<std::uint32_t>(table.size()); });
  }

  bool has(Kind kind, int index) const {
    return index >= 0 && static_cast<std::uint32_t>(index) < count(kind);
  }

  int find(Kind kind, std::string_view wanted) const;

  // The value of a part's variant channel that shows the variant, or -1.
  int find_variant(std::uint32_t part, std::string_view wanted) const;

  // The most that props may nest.
  static constexpr int max_depth = 8;
};

}  // namespace pliant
