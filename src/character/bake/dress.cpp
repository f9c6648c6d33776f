// Bakes outfits, expressions and props.
#include <algorithm>

#include "character/bake/stages.hpp"

namespace pliant {
namespace {

class GroupNumbers {
 public:
  std::int32_t of(std::string_view group) {
    return numbers_.try_emplace(group, static_cast<std::int32_t>(numbers_.size())).first->second;
  }
  std::int32_t unless_empty(std::string_view group) { return group.empty() ? -1 : of(group); }

 private:
  std::map<std::string_view, std::int32_t> numbers_;
};

Range bake_values(const Expression& expression, Property property, bool locked,
                  const Numbering& numbering, RigDraft& draft) {
  const std::uint32_t first = next_row(draft.settings);
  for (const auto& [channel, value, name] : expression.values) {
    const bool is_locked =
        property == Property::variant && std::ranges::count(expression.locks, channel.target) > 0;
    if (channel.property == property && is_locked == locked) {
      draft.settings.push_back(
          {channel_index(numbering, channel), named_value(numbering, channel, name, value)});
    }
  }
  return rows_since(draft.settings, first);
}

AimRow baked_aim(const Aim& aim, const Numbering& inner, const Numbering& numbering) {
  const std::uint32_t constraint = inner.index(Kind::constraint, aim.constraint);
  if (aim.prop.empty()) {
    return {constraint, -1, numbering.index(Kind::bone, aim.bone)};
  }
  const std::uint32_t prop = numbering.index(Kind::prop, aim.prop);
  if (aim.bone.empty()) {
    return {constraint, -1, numbering.index(Kind::bone, numbering.character->props[prop].bone)};
  }
  return {constraint, static_cast<std::int32_t>(prop),
          numbering.rig_of_prop(aim.prop).index(Kind::bone, aim.bone)};
}

void bake_prop(const Prop& prop, std::int32_t group, const Numbering& numbering, RigDraft& draft) {
  const Numbering& inner = numbering.rig_of_prop(prop.id);
  draft.props.push_back({.name = add_name(draft, prop.id),
                         .group = group,
                         .on = prop.attached,
                         .rig = numbering.rig_ids.at(prop.rig),
                         .bone = numbering.optional_index(Kind::bone, prop.bone),
                         .offset = prop.offset,
                         .inherit_rotation = prop.inherit_rotation,
                         .inherit_scale = prop.inherit_scale,
                         .skin = prop.skin,
                         .over = numbering.optional_index(Kind::part, prop.over),
                         .places = {next_row(draft.places), next_row(prop.places)},
                         .clip = inner.optional_index(Kind::clip, prop.clip),
                         .pose = inner.optional_index(Kind::pose, prop.pose),
                         .outfits = add_list(draft, inner, Kind::outfit, prop.outfits),
                         .expressions = add_list(draft, inner, Kind::expression, prop.expressions),
                         .props = add_list(draft, inner, Kind::prop, prop.props),
                         .aims = {next_row(draft.aims), next_row(prop.aims)}});
  for (const auto& [part, over] : prop.places) {
    draft.places.push_back({inner.index(Kind::part, part), numbering.index(Kind::part, over)});
  }
  for (const Aim& aim : prop.aims) {
    draft.aims.push_back(baked_aim(aim, inner, numbering));
  }
}

}  // namespace

void bake_dress(const Numbering& numbering, RigDraft& draft) {
  const Character& character = *numbering.character;
  GroupNumbers groups;
  for (const Outfit& outfit : character.outfits) {
    draft.outfits.push_back(
        {add_name(draft, outfit.id), groups.unless_empty(outfit.group), outfit.worn});
  }
  for (const Expression& expression : character.expressions) {
    draft.expressions.push_back(
        {add_name(draft, expression.id), groups.of(expression.group),
         bake_values(expression, Property::value, false, numbering, draft),
         bake_values(expression, Property::variant, false, numbering, draft),
         bake_values(expression, Property::variant, true, numbering, draft)});
  }
  for (const Prop& prop : character.props) {
    bake_prop(prop, groups.unless_empty(prop.group), numbering, draft);
  }
}

}  // namespace pliant
