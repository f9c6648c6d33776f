// Which outfits, props and expressions are on.
#pragma once

#include <cstdint>
#include <span>

#include "runtime/rig_data.hpp"

namespace pliant {

// Outfits or props. Each has 0 while it is off, and a larger number the later it was put on.
struct Rack {
  Buffer<std::uint32_t> chosen;  // by the host
  Buffer<std::uint32_t> shown;   // once clips and poses have had their say
  std::uint32_t latest = 0;
};

struct ExpressionState {
  bool on = false;
  float weight = 0;
  float fade = 0;  // the seconds that are left of it
};

struct Wardrobe {
  Rack outfits;
  Rack props;
  Buffer<ExpressionState> expressions;
  Buffer<float> shifts;        // for each control: how far the expressions move its rest value
  bool has_new_choice = true;  // since update_shown()
};

Wardrobe make_wardrobe(const RigData& rig);

void choose_outfit(const RigData& rig, Wardrobe& wardrobe, std::uint32_t outfit, bool on);
void choose_prop(const RigData& rig, Wardrobe& wardrobe, std::uint32_t prop, bool on);
void choose_expression(const RigData& rig, Wardrobe& wardrobe, std::uint32_t expression, bool on,
                       float fade);

void advance_expressions(Wardrobe& wardrobe, float seconds);

// Each expression's values take the place of the rest values: a variant that is at rest is swapped,
// and a control's range is bent so that its rest value lands on the expression's.
void apply_expressions(const RigData& rig, Wardrobe& wardrobe, std::span<float> channels);

// Brings each rack's `shown` up to date. True if any changed. `changed` lists the channels that
// have.
bool update_shown(const RigData& rig, std::span<const float> channels,
                  std::span<const std::uint32_t> changed, Wardrobe& wardrobe);

// Null if the part is hidden.
const VariantRow* shown_variant(const RigData& rig, std::span<const float> channels,
                                std::uint32_t part);

// The variant's mesh in the outfit that was put on last, or else its own. Null if there is neither.
const MeshRow* main_mesh(const RigData& rig, const Wardrobe& wardrobe, const VariantRow& variant);

}  // namespace pliant
