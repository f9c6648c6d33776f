#include "runtime/wardrobe.hpp"

#include <algorithm>
#include <utility>

namespace pliant {
namespace {

// What a clip puts on counts as later than anything that the host did.
constexpr std::uint32_t put_on_by_clip = ~0U;

template <typename Row>
bool are_rivals(std::span<const Row> table, std::size_t one, std::size_t other) {
  return one != other && table[one].group >= 0 && table[one].group == table[other].group;
}

template <typename Row>
void choose(std::span<const Row> table, Rack& rack, std::size_t index, bool on) {
  for (std::size_t other = 0; on && other < table.size(); ++other) {
    rack.chosen[other] = are_rivals(table, index, other) ? 0 : rack.chosen[other];
  }
  rack.chosen[index] = on ? ++rack.latest : 0;
}

template <typename Row>
Rack make_rack(std::span<const Row> table) {
  Rack rack = {Buffer<std::uint32_t>(table.size()), Buffer<std::uint32_t>(table.size())};
  for (std::size_t i = 0; i < table.size(); ++i) {
    choose(table, rack, i, table[i].on != 0);
  }
  return rack;
}

// `keyed` gives an index's channel. Of rivals that are keyed on at once, the last is shown.
template <typename Row>
bool update_rack(std::span<const Row> table, const auto& keyed, Rack& rack) {
  const auto is_keyed_on = [&](std::size_t index) { return keyed(index) >= 0.5F; };
  bool changed = false;
  bool any_keyed_on = false;
  for (std::size_t i = 0; i < table.size(); ++i) {
    any_keyed_on = any_keyed_on || is_keyed_on(i);
  }
  for (std::size_t i = 0; i < table.size(); ++i) {
    std::uint32_t shown = keyed(i) < 0 ? rack.chosen[i] : 0;
    shown = is_keyed_on(i) ? put_on_by_clip : shown;
    for (std::size_t other = is_keyed_on(i) ? i : 0; any_keyed_on && other < table.size();
         ++other) {
      shown = are_rivals(table, i, other) && is_keyed_on(other) ? 0 : shown;
    }
    changed |= std::exchange(rack.shown[i], shown) != shown;
  }
  return changed;
}

// The ends of the range stay where they are, unless the rest value is on one.
float bent(float value, const ControlRow& control, float rest, float new_rest) {
  value = confine(value, control.min, control.max);
  if (value == rest) {
    return new_rest;
  }
  const float end = value < rest ? control.min : control.max;
  return new_rest + (end - new_rest) * (value - rest) / (end - rest);
}

// A group shows the variants of its heaviest expression, once it has half of the weight in all.
bool shows_variants(const RigData& rig, const Wardrobe& wardrobe, std::size_t expression) {
  const float own = wardrobe.expressions[expression].weight;
  float total = own;
  for (std::size_t other = 0; other < rig.expressions.size(); ++other) {
    const float weight =
        are_rivals(rig.expressions, expression, other) ? wardrobe.expressions[other].weight : 0;
    if (weight > own) {
      return false;
    }
    total += weight;
  }
  return total >= 0.5F;
}

void swap_variants(const RigData& rig, const ExpressionRow& row, std::span<float> channels) {
  for (const auto [channel, value] : rows(rig.settings, row.variants)) {
    channels[channel] = channels[channel] == rig.rest_values[channel] ? value : channels[channel];
  }
  for (const auto [channel, value] : rows(rig.settings, row.locked_variants)) {
    channels[channel] = value;
  }
}

}  // namespace

Wardrobe make_wardrobe(const RigData& rig) {
  return {make_rack(rig.outfits), make_rack(rig.props),
          Buffer<ExpressionState>(rig.expressions.size()),
          Buffer<float>(rig.expressions.empty() ? 0 : rig.controls.size())};
}

void choose_outfit(const RigData& rig, Wardrobe& wardrobe, std::uint32_t outfit, bool on) {
  choose(rig.outfits, wardrobe.outfits, outfit, on);
  wardrobe.has_new_choice = true;
}

void choose_prop(const RigData& rig, Wardrobe& wardrobe, std::uint32_t prop, bool on) {
  choose(rig.props, wardrobe.props, prop, on);
  wardrobe.has_new_choice = true;
}

void choose_expression(const RigData& rig, Wardrobe& wardrobe, std::uint32_t expression, bool on,
                       float fade) {
  for (std::size_t i = 0; i < rig.expressions.size(); ++i) {
    if (i == expression || (on && are_rivals(rig.expressions, expression, i))) {
      wardrobe.expressions[i].on = on && i == expression;
      wardrobe.expressions[i].fade = fade;
    }
  }
}

void advance_expressions(Wardrobe& wardrobe, float seconds) {
  for (ExpressionState& state : wardrobe.expressions) {
    // All of a group arrive together, so its weights keep their sum however a fade is interrupted.
    const float goal = state.on ? 1 : 0;
    state.weight =
        seconds < state.fade ? state.weight + (goal - state.weight) * (seconds / state.fade) : goal;
    state.fade = std::max(state.fade - seconds, 0.0F);
  }
}

void apply_expressions(const RigData& rig, Wardrobe& wardrobe, std::span<float> channels) {
  const std::uint32_t first_control = rig.layout.control(0);
  std::ranges::fill(wardrobe.shifts, 0);
  // A swapped variant is no longer at rest, so going backwards lets the later expression win.
  for (std::size_t i = rig.expressions.size(); i-- > 0;) {
    const auto [on, weight, fade] = wardrobe.expressions[i];
    if (weight == 0) {
      continue;
    }
    for (const auto [channel, value] : rows(rig.settings, rig.expressions[i].controls)) {
      if (channel - first_control < wardrobe.shifts.size()) {
        wardrobe.shifts[channel - first_control] += (value - rig.rest_values[channel]) * weight;
      }
    }
    if (shows_variants(rig, wardrobe, i)) {
      swap_variants(rig, rig.expressions[i], channels);
    }
  }
  for (std::size_t i = 0; i < wardrobe.shifts.size(); ++i) {
    if (wardrobe.shifts[i] != 0) {
      const ControlRow& control = rig.controls[i];
      const float rest = rig.rest_values[first_control + i];
      const float new_rest = confine(rest + wardrobe.shifts[i], control.min, control.max);
      channels[first_control + i] = bent(channels[first_control + i], control, rest, new_rest);
    }
  }
}

bool update_shown(const RigData& rig, std::span<const float> channels,
                  std::span<const std::uint32_t> changed, Wardrobe& wardrobe) {
  // Only props and the character itself have channels after the outfits'.
  const bool has_new_key =
      !changed.empty() && changed.back() >= rig.layout.channel<Property::worn>();
  if (!std::exchange(wardrobe.has_new_choice, false) && !has_new_key) {
    return false;
  }
  const auto keyed = [&](Property property) {
    return [&rig, channels, property](std::size_t index) {
      return channels[rig.layout.channel(property, static_cast<std::uint32_t>(index))];
    };
  };
  const bool outfits_changed = update_rack(rig.outfits, keyed(Property::worn), wardrobe.outfits);
  const bool props_changed = update_rack(rig.props, keyed(Property::attached), wardrobe.props);
  return outfits_changed || props_changed;
}

const VariantRow* shown_variant(const RigData& rig, std::span<const float> channels,
                                std::uint32_t part) {
  const Range variants = rig.parts[part].variants;
  const int variant = chosen(channels[rig.layout.channel<Property::variant>(part)], variants.count);
  return variant < 0 ? nullptr : &rig.variants[variants.first + variant];
}

const MeshRow* main_mesh(const RigData& rig, const Wardrobe& wardrobe, const VariantRow& variant) {
  const MeshRow* best = nullptr;
  std::uint32_t best_rank = 0;
  for (const MeshRow& mesh : rows(rig.meshes, variant.meshes)) {
    const std::uint32_t rank = mesh.outfit < 0 ? 0 : wardrobe.outfits.shown[mesh.outfit];
    if (mesh.extra == 0 && (mesh.outfit < 0 || rank > 0) && rank >= best_rank) {
      best = &mesh;
      best_rank = rank;
    }
  }
  return best;
}

}  // namespace pliant
