#include "io/codecs/codecs.hpp"

#include <string>

#include "io/confinement.hpp"
#include "io/picture.hpp"

namespace pliant {

void require_supported_size(std::uint32_t width, std::uint32_t height) {
  if (width > max_picture_side || height > max_picture_side) {
    throw Error("the picture is " + std::to_string(width) + " x " + std::to_string(height) +
                    " px, and the limit is " + std::to_string(max_picture_side) + " px a side",
                "scale it down or crop it");
  }
  require_allowed_pixels(width, height);
}

Error truncated_picture(std::string_view format) {
  return {"the " + std::string(format) + " file is truncated", "copy, download or export it again"};
}

Error damaged_picture(std::string_view format, std::string_view detail) {
  return {"the " + std::string(format) + " file is damaged (" + std::string(detail) + ")",
          "copy, download or export it again"};
}

}  // namespace pliant
