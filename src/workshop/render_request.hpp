// What a request asks of anything that is drawn. Throws Error for a field that is wrong.
#pragma once

#include <optional>

#include "character/json/reader.hpp"
#include "publish/render.hpp"

namespace pliant::workshop {

// Its subject refers to it and to the request, so it can't be moved.
class Shoot {
 public:
  Shoot(const Character& character, JsonReader fields);
  Shoot(const Shoot&) = delete;
  Shoot& operator=(const Shoot&) = delete;

  const Subject& subject() const { return subject_; }
  const RenderOptions& options() const { return options_; }
  const std::vector<std::string>& notices() const { return baked_.notices; }

 private:
  Baked baked_;
  std::optional<Baked> backdrop_;
  Subject subject_;
  RenderOptions options_;
};

}  // namespace pliant::workshop
