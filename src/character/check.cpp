#include "character/check.hpp"

#include <algorithm>

#include <pliant/error.hpp>

#include "character/check/report.hpp"
#include "character/names.hpp"
#include "character/text.hpp"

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

// Hosts find bones and parts by name, so names must differ too.
template <typename Thing>
void check_names(const std::vector<Thing>& things, const std::string& kind, Report& report) {
  Ids names = {kind};
  for (std::size_t i = 0; i < things.size(); ++i) {
    const Thing& thing = things[i];
    report.about(kind, thing.id);
    report.expect_text("name", thing.name);
    if (names.add(name_of(thing), i)) {
      continue;
    }
    const Thing& earlier = things[*names.find(name_of(thing))];
    if (earlier.id != thing.id) {
      report.error("duplicate-name",
                   "is called " + in_quotes(name_of(thing)) + ", as is " + kind + " " +
                       in_quotes(earlier.id),
                   "rename one of them");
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
  check_names(character.bones, "bone", report);
  check_names(character.parts, "part", report);

  Ids grids = {"grid"};
  enter_ids(character.grids, grids, report);
  Ids clips = {"clip"};
  enter_ids(character.clips, clips, report, &Clip::name, "name");

  for (const Geometry& geometry : character.geometries) {
    Ids own = {"geometry " + in_quotes(geometry.id) + ", deform"};
    enter_ids(geometry.deforms, own, report);
    for (const std::string_view id : own.in_order) {
      index.deforms.add(id, index.deforms.in_order.size());
    }
  }
  for (const Mesh& mesh : character.meshes) {
    if (!index.variants[mesh.part].insert(mesh.variant).second) {
      report.about("part", mesh.part);
      report.error("duplicate-mesh", "has two meshes for variant " + in_quotes(mesh.variant),
                   "remove one, or give it another variant");
    }
  }
  return index;
}

}  // namespace

std::vector<Finding> check(const Character& character) {
  Report report;
  const Index index = index_of(character, report);
  check_bones(character, index, report);
  check_geometries(character, index, report);
  check_drawing(character, index, report);
  check_motion(character, index, report);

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
