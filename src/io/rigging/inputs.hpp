// Which pictures a run uses, and what each one is for.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "io/rigging/rig_folder.hpp"

namespace pliant::rigging {

struct Input {
  std::string name;  // of the sibling, or of the kind of reference
  std::filesystem::path path;
  bool is_discovered = false;  // nobody named it, so its faults are only warnings
};

struct Inputs {
  std::filesystem::path original;
  std::vector<Input> others;  // sorted by name, and no two have the same
};

// Throws Error if the request's folder can't be written, or has a link that a run would follow out.
void require_usable_folder(const RigRequest& request);

// Throws Error if a run into the folder would write over the picture.
void require_apart(const std::filesystem::path& picture, const std::filesystem::path& folder);

// Reads no picture. Throws Error if two have the same name, or the run would write over one.
Inputs gather_inputs(const RigRequest& request, RigOutcome& outcome);

}  // namespace pliant::rigging
