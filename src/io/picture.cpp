#include "io/picture.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "formats/layered/composite.hpp"
#include "io/codecs/codecs.hpp"
#include "io/codecs/containers.hpp"
#include "io/layered/png_folder.hpp"
#include "io/painting.hpp"

namespace pliant {
namespace {

using namespace std::string_view_literals;

// How a kind of file begins; a '?' stands for any byte.
struct Decoder {
  std::string_view signature;
  StoredPicture (*decode)(std::span<const std::byte>);
};

struct OtherFormat {
  std::string_view signature;
  std::string_view name;
};

// Only half of PNG's signature, so that a file mangled as text is reported as a damaged PNG.
constexpr std::array<Decoder, 3> decoders = {{
    {"\x89PNG", decode_png},
    {"\xFF\xD8\xFF", decode_jpeg},
    {"RIFF????WEBP", decode_webp},
}};

constexpr auto other_formats = std::to_array<OtherFormat>({
    {"GIF8?a", "a GIF"},
    {"BM????\0\0\0\0"sv, "a BMP picture"},
    {"II*\0"sv, "a TIFF picture"},
    {"MM\0*"sv, "a TIFF picture"},
    {"gimp xcf", "a GIMP document"},
    {"PK\3\4??????????????????????????mimetypeapplication/x-kr", "a Krita document"},
    {"CSFCHUNK", "a Clip Studio document"},
    {"????ftypavi", "an AVIF picture"},
    {"????ftyphei", "a HEIC picture"},
    {"????ftypmif1", "a HEIC or AVIF picture"},
    {"\xFF\x0A", "a JPEG XL picture"},
    {"????JXL ", "a JPEG XL picture"},
    {"%PDF", "a PDF document"},
});

bool matches(std::string_view head, std::string_view signature) {
  const auto agree = [](char wanted, char found) { return wanted == '?' || wanted == found; };
  return std::ranges::equal(signature, head.substr(0, signature.size()), agree);
}

Error unsupported(std::string_view what) {
  return {"this is " + std::string(what) + ", which Pliant doesn't read",
          "export it as PNG from a painting program"};
}

Error not_a_picture(std::string_view head) {
  if (head.empty()) {
    return {"the file is empty", "copy, download or export it again"};
  }
  for (const OtherFormat& format : other_formats) {
    if (matches(head, format.signature)) {
      return unsupported(format.name);
    }
  }
  const auto holds = [&](std::string_view text) { return head.find(text) != head.npos; };
  if (holds("<html") || holds("<!DOCTYPE html") || holds("<!doctype html")) {
    return {"this is a web page, not a picture", "save the picture itself from the browser"};
  }
  if (holds("<svg")) {
    return unsupported("an SVG drawing");
  }
  return {"this is not a picture", "give a PNG, JPEG, WebP, PSD or OpenRaster file"};
}

std::string_view head_of(std::span<const std::byte> file) {
  constexpr std::size_t head_size = 1024;  // room for an XML declaration and a comment
  return {reinterpret_cast<const char*>(file.data()), std::min(file.size(), head_size)};
}

const Decoder* find_decoder(std::span<const std::byte> file) {
  for (const Decoder& decoder : decoders) {
    if (matches(head_of(file), decoder.signature)) {
      return &decoder;
    }
  }
  return nullptr;
}

}  // namespace

bool is_picture(std::span<const std::byte> file) { return find_decoder(file) != nullptr; }

Image decode_picture(std::span<const std::byte> file) {
  if (is_layered_file(file)) {
    return composite(decode_painting(file));
  }
  const Decoder* decoder = find_decoder(file);
  if (decoder == nullptr) {
    throw not_a_picture(head_of(file));
  }
  StoredPicture stored = decoder->decode(file);
  return upright(std::move(stored.image), stored.orientation);
}

Image read_picture(const std::filesystem::path& path) {
  if (is_layer_folder(path)) {
    return composite(read_painting(path));
  }
  const Bytes file = read_picture_file(path);
  return about_file(path, [&] { return decode_picture(file); });
}

Rect area_claimed_by(const std::filesystem::path& path) {
  const Bytes head = read_head(path, picture_head_size);
  return about_file(path, [&] { return claimed_area(head); });
}

Bytes read_picture_file(const std::filesystem::path& path) {
  area_claimed_by(path);
  return read_file(path);
}

Bytes encode_png(const Image& image) {
  if (image.empty()) {
    throw Error("a picture with no pixels can't be a PNG", "make it at least 1 x 1 px");
  }
  return write_png(image);
}

}  // namespace pliant
