// What the service tells a job's process, by a file in the job's folder.
#pragma once

#include <filesystem>

#include "service/form.hpp"
#include "service/settings.hpp"

namespace pliant::service {

// In that folder: where the work is done, and the one file that is sent back.
inline constexpr const char* output_folder = "out";
inline constexpr const char* result_file = "result";

struct Order {
  Form form;
  Limits limits;
  int threads = 1;
  bool is_rigged = false;        // the source is a picture
  std::filesystem::path model;   // empty for the built-in planner
  std::filesystem::path ffmpeg;  // empty if there is none
};

void write_order(const Order& order, const std::filesystem::path& folder);

// From the current folder, where it leaves no trace.
Order take_order();

// The -o of the job's `pliant render`.
std::filesystem::path output_for(const Form& form);

// By its first bytes, with no decoding: a picture or a layered file, or else a ZIP file.
bool is_artwork(const std::filesystem::path& file);
bool is_zip(const std::filesystem::path& file);

}  // namespace pliant::service
