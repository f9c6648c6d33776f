// The render API. docs/render-api.md describes it.
#pragma once

#include <memory>
#include <string>

#include "service/settings.hpp"

namespace pliant::service {

// Answers in the background for as long as it lives, and leaves no process or file behind.
class Service {
 public:
  // Throws Error if it can't listen, or would listen beyond this machine without a token.
  explicit Service(Settings settings);
  ~Service();

  // Such as "http://127.0.0.1:8750/".
  std::string address() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace pliant::service
