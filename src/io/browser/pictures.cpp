// The host's picture codecs.
#include "io/browser/host.hpp"
#include "io/codecs/codecs.hpp"
#include "io/codecs/containers.hpp"
#include "pixels/rect.hpp"

namespace pliant {
namespace {

StoredPicture decode_in_host(std::string_view format, const Container& container) {
  require_supported_size(container.width, container.height);
  std::vector<Bytes> answer;
  try {
    answer = host::ask("decodePicture", format, container.coded);
  } catch (const host::Refusal& refusal) {
    throw Error(refusal.what());
  }
  if (answer.empty()) {
    throw damaged_picture(format, "its pixels can't be decoded");
  }
  const std::vector<int> size = host::values_in<int>(answer.at(0));
  Image frame;
  frame.width = size.at(0);
  frame.height = size.at(1);
  frame.values = host::values_in<Rgba>(answer.at(1));

  const Rect canvas = {0, 0, static_cast<int>(container.width), static_cast<int>(container.height)};
  if (whole(frame) == canvas) {
    return {std::move(frame), container.orientation};
  }
  if (container.x + frame.width > canvas.width || container.y + frame.height > canvas.height) {
    throw damaged_picture(format, "its frame lies outside it");
  }
  Image image(canvas.width, canvas.height);
  paste(frame, image, container.x, container.y);
  return {std::move(image), container.orientation};
}

}  // namespace

StoredPicture decode_png(std::span<const std::byte> file) {
  return decode_in_host("PNG", png_container(file));
}

StoredPicture decode_jpeg(std::span<const std::byte> file) {
  return decode_in_host("JPEG", jpeg_container(file));
}

StoredPicture decode_webp(std::span<const std::byte> file) {
  return decode_in_host("WebP", webp_container(file));
}

Bytes write_png(const Image& image) {
  const std::array size = {image.width, image.height};
  return std::move(host::ask("encodePng", size, image.values).at(0));
}

}  // namespace pliant
