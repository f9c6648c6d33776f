// What the relay has to be told about a character, of which it knows nothing.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace pliant::server {

// The functions are never called at the same time, and each throws Error if it can't.
struct Performer {
  std::filesystem::path path;  // absolute; its settings and its address go by this
  std::string name;
  // Those to watch for a change, besides `path`.
  std::function<std::vector<std::filesystem::path>()> files;
  // The bytes of its .pliant file.
  std::function<std::string()> load;
  // Adds a ChibiRigMotion take as a clip, and gives the name that it got. May be left out.
  std::function<std::string(const std::string& name, std::string_view take)> keep_clip;
};

}  // namespace pliant::server
