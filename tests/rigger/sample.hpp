// The sample picture, read once.
#pragma once

#include "io/picture.hpp"
#include "support/paths.hpp"

namespace pliant {

inline const Image& mika_picture() {
  static const Image picture = read_picture(source_path("samples/mika.png"));
  return picture;
}

}  // namespace pliant
