// The stages of diagnose(), one file each.
#pragma once

#include <set>
#include <string_view>

#include <pliant/character.hpp>

#include "character/check/report.hpp"
#include "character/skeleton.hpp"

namespace pliant::checking {

struct Patient {
  const Character& character;
  const Rig& rig;
  Skeleton skeleton;
  // The channels that any clip, pose or grid writes.
  std::set<std::pair<std::string_view, Property>> written;
};

void diagnose_skin(const Patient& patient, Report& report);
void diagnose_uvs(const Patient& patient, Report& report);
void diagnose_constraints(const Patient& patient, Report& report);

}  // namespace pliant::checking
