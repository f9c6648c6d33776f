// Finds the files that a source is made from, for a host that reads them on an editor's behalf.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace pliant {

// Every path is absolute, and each file is there and is what the source takes it for.
struct Survey {
  // The source's folder if that says as much as the path that was given, or else that path.
  std::filesystem::path path;
  // Where it is saved in its own format. Empty for a picture, and for most other tools' files.
  std::filesystem::path home;
  bool is_scene = false;
  bool lacks_a_source = false;
  // What opening, saving and rigging it again read, inside its folder or not.
  std::vector<std::filesystem::path> files;
  // The characters that a scene places.
  std::vector<std::filesystem::path> characters;
  // What it was rigged from, the original first. Empty if that is not to be found.
  std::vector<std::filesystem::path> pictures;
};

// `path` must be absolute. Throws an Error that names the file, also for a baked one.
Survey survey_source(const std::filesystem::path& path);

// A line for each picture that the source was rigged from and that has changed since, or one for a
// damaged manifest. A picture that is not to be found gets none, since a folder may move alone.
std::vector<std::string> changed_inputs(const std::filesystem::path& source);

}  // namespace pliant
