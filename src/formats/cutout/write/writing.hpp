// What the parts of the writer share.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "formats/cutout/folder.hpp"
#include "formats/cutout/in_place.hpp"
#include "formats/export.hpp"

namespace pliant::cutout {

// By their paths in the output folder, which stands for the game's.
using Files = std::map<std::string, decltype(ExportedFile::content)>;

Exported exported_from(Files files, const Losses& losses);

// Each `prefix` is that of a rig's own files: empty, or with a slash at the end.

// Restores it if it can, and else flattens it. Gives the place of its root joint on its canvas.
Vec2 write_character(const Character& character, const std::string& prefix, Files& files,
                     Losses& losses, const IsVacant& is_vacant = {});

// Writes the documents that a character or scene was read from, with the edits that it has had.
// False, with nothing written, if they would not read back as it is now, or name a file in a way
// that not every disk takes.
bool restore(const Character& character, const std::string& prefix, Files& files, Losses& losses,
             const IsVacant& is_vacant = {});

// Whether it is just what stage() makes.
bool is_staged(const Character& character);
void write_scene(const Character& staged, Files& files, Losses& losses);

// Adds a document that was made anew, with the unknown keys of the one that the character was read
// from, wherever their owners still exist.
void add_document(const std::string& prefix, std::string_view name, Json document,
                  const Character& character, Files& files);

// Adds a sound to a rig's folder, and gives its path there.
std::string add_sound(const Sound& sound, const std::string& prefix, Files& files);

// A folder in `parent` that has no rig yet, without a slash at the end.
std::string free_folder(const std::string& parent, const std::string& id, const Files& files);

// With portable_name() for each step.
std::string portable_path(std::string_view path);

// An overlay's name is also that of its folder.
std::string overlay_name(std::string outfit);

}  // namespace pliant::cutout
