// The editor's way to the render API, since its page may call only its own server.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "service/http/service.hpp"

namespace pliant::service {

// Renders go to the server that the page names, or else to a private one that starts when needed.
class EditorRenders {
 public:
  explicit EditorRenders(Settings settings);

  // For any thread. Throws Error. docs/editor-internals.md lists the calls.
  std::string answer(std::string_view call, std::string_view body);

 private:
  class Render;

  std::string start(std::string_view body);

  Settings settings_;
  std::mutex mutex_;
  std::optional<Service> own_service_;
  std::map<std::string, std::shared_ptr<Render>, std::less<>> renders_;
};

}  // namespace pliant::service
