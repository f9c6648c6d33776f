// Opens a file for the motion that it holds.
#pragma once

#include <filesystem>
#include <optional>

#include <pliant/rig.hpp>

#include "character/loose_clip.hpp"
#include "formats/import.hpp"

namespace pliant {

// BVH, ChibiRigMotion or an Estella timeline, as a loose clip for the rig that is named after the
// file. None if the path is something else. Throws an Error that names the file.
std::optional<ImportedClip> load_motion(const std::filesystem::path& path, const Rig& rig,
                                        const Renamings& renamings = {});

struct AddedMotion {
  std::string clip;  // with a number, if the file's name was taken; or a character's first
  std::vector<std::string> notes;
};

// The same as one of the character's own clips. Any other path is taken for an editable character,
// whose clips are borrowed.
AddedMotion add_motion_file(Character& character, const std::filesystem::path& path);

// The first few of the tracks that borrowing left out, and how many more there are.
std::vector<std::string> left_out_notes(const std::vector<std::string>& unmatched);

}  // namespace pliant
