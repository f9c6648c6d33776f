#include "io/painting.hpp"

#include "formats/layered/psd/psd.hpp"
#include "io/codecs/containers.hpp"
#include "io/confinement.hpp"
#include "io/layered/decoding.hpp"
#include "io/layered/openraster.hpp"
#include "io/layered/png_folder.hpp"
#include "io/picture.hpp"

namespace pliant {

bool is_layered_file(std::span<const std::byte> file) {
  return is_psd(file) || is_openraster(file);
}

Painting decode_painting(std::span<const std::byte> file) {
  if (!is_layered_file(file)) {
    throw Error("this is not a layered picture", "give a PSD, PSB or OpenRaster file");
  }
  Painting painting =
      is_psd(file) ? read_psd(file, {inflate_into, decode_code_page}) : read_openraster(file);
  require_allowed_pixels(painting.width, painting.height);
  return painting;
}

bool is_layered(const std::filesystem::path& path) {
  try {
    if (is_layer_folder(path)) {
      return true;
    }
    // Only the list at an archive's end may tell what it is.
    const Bytes head = read_head(path, picture_head_size);
    return is_layered_file(head) ||
           (text_in(head).starts_with("PK") && is_openraster(read_file(path)));
  } catch (const Error&) {
    return false;
  }
}

Painting read_painting(const std::filesystem::path& path) {
  if (std::error_code code; std::filesystem::is_directory(path, code)) {
    return read_layer_folder(path);
  }
  const Bytes file = read_picture_file(path);
  return about_file(path, [&] { return decode_painting(file); });
}

}  // namespace pliant
