// What the server has to be told about characters, of which it knows nothing.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "server/live/studio.hpp"

namespace pliant::server {

// As a Survey in io/survey.hpp, with a name for people.
struct Source {
  std::filesystem::path path;
  std::string name;
  std::filesystem::path home;
  bool is_scene = false;
  bool lacks_a_source = false;
  std::vector<std::filesystem::path> files;
  std::vector<std::filesystem::path> characters;
  std::vector<std::filesystem::path> pictures;
};

// Each throws Error if it can't. Without `thumbnail` and `render`, the page does that work itself,
// and also bakes what the studio shows.
struct Knowledge {
  std::function<Source(const std::filesystem::path&)> describe;
  std::function<std::string(const std::filesystem::path&)> thumbnail;  // a PNG
  std::function<std::string()> planner_weights;
  std::function<std::unique_ptr<Studio>(const std::filesystem::path&)> start_studio;
  std::function<std::string(std::string_view call, std::string_view body)> render;
  std::function<void()> quit;  // for a program that may have no window to close
};

struct Places {
  std::filesystem::path site;
  std::filesystem::path shipped;  // has the folders kits and samples
  std::filesystem::path library;  // for what is made on the start page
  std::filesystem::path state;    // for the list of recent sources, and unsaved edits

  std::filesystem::path samples() const { return shipped / "samples"; }
};

}  // namespace pliant::server
