// Has a service render, in one request that brings back the progress too. So it works through any
// load balancer, and the job ends however the client does.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/files.hpp"
#include "service/form.hpp"

namespace pliant::service {

struct RemoteRender {
  std::string address;
  std::string token;
  Form form;
  std::map<std::string, Bytes> files;  // by their fields, which `form` has their names in
  // Called at least about once a second. It may throw to cancel.
  std::function<void(std::string_view stage, float fraction)> progress;
  // Gets the result, piece by piece.
  std::function<void(std::span<const std::byte>)> take;
};

// Returns the job's warnings. Throws Error.
std::vector<std::string> render_remotely(const RemoteRender& render);

}  // namespace pliant::service
