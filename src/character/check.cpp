#include "character/check.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include <pliant/error.hpp>

#include "character/check/report.hpp"
#include "character/extent.hpp"
#include "character/names.hpp"
#include "character/text.hpp"
#include "runtime/rig_data.hpp"

namespace pliant {
namespace {

using checking::Ids;
using checking::Index;
using checking::Report;

// Enters each thing in `ids` under its member `key`, which messages call `key_name`.
template <typename Thing>
void enter_ids(const std::vector<Thing>& things, Ids& ids, Report& report,
               std::string Thing::* key = &Thing::id, const std::string& key_name = "id") {
  for (std::size_t i = 0; i < things.size(); ++i) {
    const std::string& id = things[i].*key;
    if (id.empty()) {
      report.about(ids.kind + " " + std::to_string(i));
      report.error("empty-id", "has no " + key_name, "give it one");
      continue;
    }
    report.about(ids.kind, id);
    report.expect_text(key_name, id);
    if (!ids.add(id, i)) {
      report.error("duplicate-id", "an earlier one has the same " + key_name,
                   "change or remove one of them");
    }
  }
}

// Hosts find bones and parts by name, so names must differ too. Bones can be told apart by their
// parents.
template <typename Thing>
void check_names(const std::vector<Thing>& things, const std::string& kind, Report& report,
                 std::string Thing::* scope = nullptr) {
  std::map<std::pair<std::string_view, std::string_view>, const Thing*> named;
  for (const Thing& thing : things) {
    report.about(kind, thing.id);
    report.expect_text("name", thing.name);
    const std::string_view within = scope != nullptr ? thing.*scope : std::string_view();
    const Thing& earlier = *named.try_emplace({within, name_of(thing)}, &thing).first->second;
    if (earlier.id != thing.id) {
      report.error("duplicate-name",
                   "is called " + in_quotes(name_of(thing)) + ", as is " + kind + " " +
                       in_quotes(earlier.id),
                   "rename one of them");
    }
  }
}

void enter_meshes(const Character& character, Index& index, Report& report) {
  for (const Geometry& geometry : character.geometries) {
    Ids own = {"geometry " + in_quotes(geometry.id) + ", deform"};
    enter_ids(geometry.deforms, own, report);
    for (const std::string_view id : own.in_order) {
      index.deforms.add(id, index.deforms.in_order.size());
    }
  }
  std::set<std::tuple<std::string_view, std::string_view, std::string_view>> taken;
  for (const Mesh& mesh : character.meshes) {
    index.variants[mesh.part].insert(mesh.variant);
    if (!mesh.extra && !taken.emplace(mesh.part, mesh.variant, mesh.outfit).second) {
      report.about("part", mesh.part);
      report.error("duplicate-mesh", "has two meshes for variant " + in_quotes(mesh.variant),
                   "remove one, make it extra, or give it another variant or outfit");
    }
  }
}

Index index_of(const Character& character, Report& report) {
  Index index;
  enter_ids(character.bones, index.bones, report);
  enter_ids(character.parts, index.parts, report);
  enter_ids(character.art, index.art, report);
  enter_ids(character.geometries, index.geometries, report);
  enter_ids(character.controls, index.controls, report);
  enter_ids(character.constraints, index.constraints, report);
  enter_ids(character.outfits, index.outfits, report);
  enter_ids(character.props, index.props, report);
  enter_ids(character.expressions, index.expressions, report);
  enter_ids(character.poses, index.poses, report);
  enter_ids(character.clips, index.clips, report, &Clip::name, "name");
  enter_ids(character.blends, index.clips, report, &Blend::name, "name");
  enter_ids(character.parameters, index.parameters, report);
  enter_ids(character.sounds, index.sounds, report);
  enter_ids(character.rigs, index.rig_ids, report);
  check_names(character.bones, "bone", report, &Bone::parent);
  check_names(character.parts, "part", report);
  enter_meshes(character, index, report);
  for (const Prop& prop : character.props) {
    index.rig_id_of_prop.emplace(prop.id, prop.rig);
  }

  Ids grids = {"grid"};
  enter_ids(character.grids, grids, report);
  Ids layers = {"layer"};
  enter_ids(character.layers, layers, report);
  Ids states = {"state"};
  for (const Layer& layer : character.layers) {
    enter_ids(layer.states, states, report);
  }
  return index;
}

Index check_at_depth(const Character& character, int depth, Report& report) {
  Index index = index_of(character, report);
  if (depth == RigData::max_depth && !character.rigs.empty()) {
    report.about("rig", character.rigs[0].id);
    report.error("deep-props", "lies within more than " + std::to_string(depth) + " others",
                 "hang it on one further out");
    return index;
  }
  for (const Character& rig : character.rigs) {
    Report inner;
    index.rigs.push_back(check_at_depth(rig, depth + 1, inner));
    report.add(inner.take(), rig.id);
  }
  check_bones(character, index, report);
  check_constraints(character, index, report);
  check_geometries(character, index, report);
  check_drawing(character, index, report);
  check_controls(character, index, report);
  check_clips(character, index, report);
  check_animator(character, index, report);
  check_dress(character, index, report);
  return index;
}

}  // namespace

std::vector<Finding> check(const Character& character) {
  Report report;
  check_at_depth(character, 0, report);
  if (const Limit* limit = extent_of(character).passed_limit()) {
    report.about("character");
    report.error("too-large", limit->cause(), std::string(limit->remedy));
  }
  std::vector<Finding> findings = report.take();
  std::ranges::stable_partition(
      findings, [](const Finding& finding) { return finding.severity == Severity::error; });
  return findings;
}

void require_sound(const Character& character) {
  const std::vector<Finding> findings = check(character);
  if (!findings.empty() && findings.front().severity == Severity::error) {
    const Finding& first = findings.front();
    throw Error(first.cause, first.remedy).about(first.subject);
  }
}

}  // namespace pliant
