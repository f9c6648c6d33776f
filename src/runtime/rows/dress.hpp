// Outfits, expressions and props, baked.
#pragma once

#include <pliant/math.hpp>

#include "runtime/rows/range.hpp"

namespace pliant {

struct OutfitRow {
  Range name;
  std::int32_t group = -1;
  Flag on = 0;  // at first
};

struct ExpressionRow {
  Range name;
  std::int32_t group = -1;
  // Settings.
  Range controls;
  Range variants;
  Range locked_variants;
};

struct PropRow {
  Range name;
  std::int32_t group = -1;
  Flag on = 0;  // at first

  std::uint32_t rig = 0;
  std::int32_t bone = -1;
  Transform offset;
  Flag inherit_rotation = 1;
  Flag inherit_scale = 1;
  Flag skin = 0;

  std::int32_t over = -1;  // a part; none for in front of all
  Range places;

  // Of its own rig.
  std::int32_t clip = -1;
  std::int32_t pose = -1;
  Range outfits;      // in `lists`
  Range expressions;  // in `lists`
  Range props;        // in `lists`
  Range aims;
};

struct PlaceRow {
  std::uint32_t part = 0;  // of the prop
  std::uint32_t over = 0;  // of the host
};

struct AimRow {
  std::uint32_t constraint = 0;  // of the prop
  std::int32_t prop = -1;        // none for the host
  std::uint32_t bone = 0;
};

}  // namespace pliant
