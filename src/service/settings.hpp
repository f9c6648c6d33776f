// How a service is set up.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "server/server.hpp"

namespace pliant::service {

inline constexpr std::int64_t megabyte = 1'000'000;

struct Limits {
  int upload_megabytes = 64;
  int unpacked_megabytes = 256;
  int pixels = 36'000'000;
  int frames = 3600;
  int seconds = 120;
  int memory_megabytes = 2000;
  int result_megabytes = 500;
  int disk_megabytes = 4000;
  int workers = 2;
  int queue = 32;
  int keep_seconds = 600;
};

// One of those, for the command line, the health route and the description.
struct LimitInfo {
  std::string_view name;  // in JSON
  std::string_view flag;
  int Limits::* value;
  int least;
  int most;
  std::string_view meaning;
};

std::span<const LimitInfo> limit_table();

struct Settings {
  std::string host = "127.0.0.1";
  Port port;
  std::string token;  // may be empty only on 127.0.0.1
  Limits limits;
  std::filesystem::path model;  // a folder with the planner's weights; empty for the user's cache
  bool is_offline = false;
  std::string version;  // of the program
  // For the host's eyes. Called on any thread.
  std::function<void(std::string_view)> warn = [](std::string_view /*line*/) {};
};

}  // namespace pliant::service
