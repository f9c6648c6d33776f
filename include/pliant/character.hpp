// The editable document: plain structs that refer to each other by id. bake() makes it playable.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <pliant/image.hpp>
#include <pliant/math.hpp>
#include <pliant/rig.hpp>

namespace pliant {

// Ids are stable and unique within their kind. Bones and parts may also have a name, which is what
// people and hosts call them; without one, the id serves.

struct Bone {
  std::string id;
  std::string name;
  std::string parent;  // empty for a root
  Transform rest;
  float length = 0;  // along its x axis
};

struct Influence {
  std::string bone;
  float weight = 1;
};

// A shape that a geometry blends towards. One id can stand in several geometries, and moves them
// all.
struct Deform {
  std::string id;
  std::vector<Vec2> offsets;  // for each vertex, on the canvas at rest
};

using Triangle = std::array<std::uint32_t, 3>;

struct Geometry {
  std::string id;
  std::vector<Vec2> vertices;  // on the canvas at rest
  std::vector<Triangle> triangles;
  std::vector<std::vector<Influence>> weights;  // for each vertex; they sum to 1
  std::vector<Deform> deforms;
};

struct Art {
  std::string id;
  Image image;
  Vec2 origin;  // where its top left corner lies on the canvas
};

// What a part draws while it shows a variant.
struct Mesh {
  std::string part;
  std::string variant = "default";
  std::string geometry;
  std::string art;
  // For each vertex, in the art's pixels. If empty, a vertex shows the pixel under it at rest.
  std::vector<Vec2> uvs;
};

// Multiplies a part's art; each from 0 to 1.
struct Color {
  float red = 1;
  float green = 1;
  float blue = 1;
  float opacity = 1;
};

// A place in the draw order.
struct Part {
  std::string id;
  std::string name;
  Color color;
  std::string variant = "default";  // one that no mesh has, such as "", hides the part
};

enum class Property : std::uint8_t {
  // Of a bone. Keys are relative to its rest transform: scales multiply it, the others add to it.
  x,
  y,
  rotation,
  scale_x,
  scale_y,
  shear_x,
  shear_y,
  // Of a part. Keys replace its colour and variant; depth moves it that many places forward.
  red,
  green,
  blue,
  opacity,
  depth,
  variant,
  // Of a deform: 0 at rest, 1 for the whole shape.
  weight,
  // Of a control.
  value,
};

// One number that can move.
struct Channel {
  std::string target;  // the id of the bone, part, deform or control
  Property property = Property::x;

  friend bool operator==(const Channel&, const Channel&) = default;
};

enum class Ease : std::uint8_t {
  linear,
  step,
  bezier,
  sine_in,
  sine_out,
  sine_in_out,
  quad_in,
  quad_out,
  quad_in_out,
  cubic_in,
  cubic_out,
  cubic_in_out,
  back_in,
  back_out,
  back_in_out,
  elastic_in,
  elastic_out,
  elastic_in_out,
  bounce_in,
  bounce_out,
  bounce_in_out,
};

struct Key {
  float time = 0;
  float value = 0;
  Ease ease = Ease::linear;  // of the way to the next key
  // With Ease::bezier. x is a fraction of the time to the next key; y is an offset from this key's
  // value for `leave`, and from the next key's for `arrive`.
  Vec2 leave = {1.0F / 3, 0};
  Vec2 arrive = {2.0F / 3, 0};
  std::string variant;  // in place of `value` on a variant track, which always steps
};

// Keys in order of time. The first and last values hold before and after them.
struct Track {
  Channel channel;
  std::vector<Key> keys;
};

struct Clip {
  std::string name;
  float duration = 0;
  LoopMode loop = LoopMode::loop;
  std::vector<Track> tracks;
};

// A number for hosts, trackers and clips to set. Grids turn it into movement.
struct Control {
  std::string id;
  float min = 0;
  float max = 1;
  float rest = 0;
};

// A change on top of the animated value: scales and colours multiply it, the others add to it.
// Variants and controls can't be changed this way.
struct Delta {
  Channel channel;
  float value = 0;
};

using Pose = std::vector<Delta>;

struct GridAxis {
  std::string control;
  std::vector<float> stops;  // at least two values of the control, rising
};

// Blends between poses by the values of one to four controls.
struct Grid {
  std::string id;
  std::vector<GridAxis> axes;
  std::vector<Pose> poses;  // for each combination of stops; the first axis changes fastest
};

struct Character {
  Rect canvas;
  std::vector<Bone> bones;  // in any order
  std::vector<Part> parts;  // back to front
  std::vector<Mesh> meshes;
  std::vector<Art> art;
  std::vector<Geometry> geometries;
  std::vector<Control> controls;
  std::vector<Grid> grids;
  std::vector<Clip> clips;
};

}  // namespace pliant
