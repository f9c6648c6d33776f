// Checks expressions and props.
#include <algorithm>

#include "character/check/report.hpp"
#include "character/text.hpp"

namespace pliant::checking {
namespace {

void check_expression(const Expression& expression, const Index& index, Report& report) {
  report.about("expression", expression.id);
  check_deltas(expression.values, index, report);
  Culprits other("value");
  for (std::size_t i = 0; i < expression.values.size(); ++i) {
    const Property property = expression.values[i].channel.property;
    other.add_if(property != Property::variant && property != Property::value, i);
  }
  report.error(other, "expression-channel", "is neither a variant nor a control's value",
               "put it in a grid, and set that grid's control here");
  for (const std::string& part : expression.locks) {
    if (std::ranges::count(expression.values, Channel{part, Property::variant}, &Delta::channel) ==
        0) {
      report.error("expression-channel",
                   "locks part " + in_quotes(part) + ", but gives it no variant",
                   "give it one, or remove the lock");
    }
  }
}

void check_aim(const Aim& aim, const Index& inner, const Character& character, const Index& index,
               Report& report) {
  report.expect_found(inner.constraints, aim.constraint);
  if (aim.prop.empty()) {
    report.expect_found(index.bones, aim.bone);
    return;
  }
  const std::optional<std::size_t> other = report.expect_found(index.props, aim.prop);
  if (other && aim.bone.empty() && character.props[*other].bone.empty()) {
    report.error("missing-reference", "aims at " + in_quotes(aim.prop) + ", which hangs on no bone",
                 "name one of its bones");
  } else if (const Index* rig = index.rig_of_prop(aim.prop)) {
    report.expect_found_unless_empty(rig->bones, aim.bone);
  }
}

void check_prop(const Prop& prop, const Character& character, const Index& index, Report& report) {
  report.about("prop", prop.id);
  report.expect_found(index.rig_ids, prop.rig);
  report.expect_found_unless_empty(index.bones, prop.bone);
  report.expect_found_unless_empty(index.parts, prop.over);
  report.expect_sane("offset", prop.offset);
  const Index* inner = index.rig_of_prop(prop.id);
  if (inner == nullptr) {
    return;
  }
  for (const PartPlace& place : prop.places) {
    report.expect_found(inner->parts, place.part);
    report.expect_found(index.parts, place.over);
  }
  report.expect_found_unless_empty(inner->clips, prop.clip);
  report.expect_found_unless_empty(inner->poses, prop.pose);
  report.expect_all_found(inner->outfits, prop.outfits);
  report.expect_all_found(inner->expressions, prop.expressions);
  report.expect_all_found(inner->props, prop.props);
  for (const Aim& aim : prop.aims) {
    check_aim(aim, *inner, character, index, report);
  }
}

}  // namespace

void check_dress(const Character& character, const Index& index, Report& report) {
  for (const Expression& expression : character.expressions) {
    check_expression(expression, index, report);
  }
  for (const Prop& prop : character.props) {
    check_prop(prop, character, index, report);
  }
}

}  // namespace pliant::checking
