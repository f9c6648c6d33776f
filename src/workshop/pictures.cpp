#include "io/browser/host.hpp"
#include "io/picture.hpp"
#include "workshop/jobs.hpp"

namespace pliant::workshop {

Json encode_png_job(const Request& request, Reply& reply) {
  const JsonReader fields = request.fields();
  Image image;
  image.width = fields.at("width").integer(0, max_picture_side);
  image.height = fields.at("height").integer(0, max_picture_side);
  image.values = host::values_in<Rgba>(request.bytes(fields.at("data")));
  if (std::ssize(image.values) != std::ptrdiff_t{image.width} * image.height) {
    throw fields.at("data").error("doesn't fit the width and height", "give four bytes a pixel");
  }
  return reply.bytes(encode_png(image));
}

}  // namespace pliant::workshop
