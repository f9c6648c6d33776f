// libwebp encodes each frame. Its own animation encoder keeps the whole file in memory, so the
// container is written here, as the "WebP Container Specification" (RFC 9649) lays it out.
#include "publish/native/webp_animation.hpp"

#include <webp/encode.h>

#include <algorithm>
#include <cmath>
#include <format>
#include <limits>
#include <memory>

#include "pixels/rect.hpp"
#include "publish/changes.hpp"
#include "publish/encoding_queue.hpp"
#include "publish/film.hpp"

namespace pliant {
namespace {

constexpr std::size_t chunk_header_size = 8;
constexpr std::size_t riff_header_size = 12;
constexpr long long longest_webp_delay = (1 << 24) - 1;  // in milliseconds

void put_number(Bytes& bytes, std::uint64_t number, int size) {
  for (int i = 0; i < size; ++i) {
    bytes.push_back(static_cast<std::byte>(number >> (8 * i)));
  }
}

void put_bytes(Bytes& bytes, std::span<const std::byte> more) {
  bytes.insert(bytes.end(), more.begin(), more.end());
}

// The payload's size must be even.
Bytes chunk(std::string_view tag, const Bytes& payload) {
  Bytes bytes;
  put_bytes(bytes, std::as_bytes(std::span(tag)));
  put_number(bytes, payload.size(), 4);
  put_bytes(bytes, payload);
  return bytes;
}

// A whole file of one picture.
Bytes encode_webp(const Image& image, int quality) {
  WebPConfig config;
  WebPPicture picture;
  if (WebPConfigInit(&config) == 0 || WebPPictureInit(&picture) == 0) {
    throw Error("libwebp is not the version that Pliant was built with", "build Pliant again");
  }
  // For lossless pictures and for alpha, these say how hard to try. More gains little.
  constexpr int lossless_effort = 25;
  config.lossless = quality == 100 ? 1 : 0;
  config.quality = static_cast<float>(quality == 100 ? lossless_effort : quality);
  config.method = 2;
  config.use_sharp_yuv = 1;  // keeps the colour of thin lines

  WebPMemoryWriter writer;
  WebPMemoryWriterInit(&writer);
  const std::unique_ptr<WebPMemoryWriter, void (*)(WebPMemoryWriter*)> written(
      &writer, WebPMemoryWriterClear);
  picture.use_argb = 1;
  picture.width = image.width;
  picture.height = image.height;
  picture.writer = WebPMemoryWrite;
  picture.custom_ptr = &writer;
  const auto* pixels = reinterpret_cast<const std::uint8_t*>(image.values.data());
  const bool succeeded = WebPPictureImportRGBA(&picture, pixels, image.width * 4) != 0 &&
                         WebPEncode(&config, &picture) != 0;
  WebPPictureFree(&picture);
  if (!succeeded) {
    throw Error("a frame is too large for libwebp", "use a smaller size");
  }
  const auto bytes = std::as_bytes(std::span(writer.mem, writer.size));
  return {bytes.begin(), bytes.end()};
}

// The chunks of alpha and colour, without the file's headers.
std::span<const std::byte> picture_chunks(std::span<const std::byte> file) {
  constexpr std::size_t features_size = chunk_header_size + 10;
  const std::span<const std::byte> chunks = file.subspan(riff_header_size);
  const bool has_features =
      std::string_view(reinterpret_cast<const char*>(chunks.data()), 4) == "VP8X";
  return chunks.subspan(has_features ? features_size : 0);
}

struct WebpPatch {
  Image pixels;
  int x = 0;  // both even
  int y = 0;
  bool replaces = true;  // or else it is blended over what is there
  long long milliseconds = 0;
};

// What differs from the frame before. If nothing does, it is one clear pixel.
WebpPatch webp_patch(const Image& frame, const Image& before) {
  const Rect changed = before.empty() ? whole(frame) : changed_area(before, frame);
  if (changed.empty()) {
    return {.pixels = Image(1, 1), .replaces = false};
  }
  const Rect area = united(changed, {changed.x / 2 * 2, changed.y / 2 * 2, 1, 1});
  return {cropped(frame, area), area.x, area.y};
}

Bytes frame_chunk(const WebpPatch& patch, int quality) {
  constexpr int no_blending = 2;
  Bytes payload;
  for (const int number :
       {patch.x / 2, patch.y / 2, patch.pixels.width - 1, patch.pixels.height - 1}) {
    put_number(payload, number, 3);
  }
  put_number(payload, std::min(patch.milliseconds, longest_webp_delay), 3);
  put_number(payload, patch.replaces ? no_blending : 0, 1);
  put_bytes(payload, picture_chunks(encode_webp(patch.pixels, quality)));
  return chunk("ANMF", payload);
}

// All that comes before the frames, which take `frame_bytes`.
Bytes animation_header(const Film& film, std::uint64_t frame_bytes) {
  constexpr int is_animated = 0x02;
  constexpr int has_alpha = 0x10;  // even on a colour, a frame that changes nothing is clear
  Bytes features;
  put_number(features, is_animated | has_alpha, 4);
  put_number(features, film.view.width - 1, 3);
  put_number(features, film.view.height - 1, 3);
  Bytes animation;
  put_number(animation, 0, 4);  // a clear background
  put_number(animation, film.takes.front().repeats ? 0 : 1, 2);

  Bytes rest;
  put_bytes(rest, std::as_bytes(std::span(std::string_view("WEBP"))));
  put_bytes(rest, chunk("VP8X", features));
  put_bytes(rest, chunk("ANIM", animation));
  if (frame_bytes + rest.size() + chunk_header_size > std::numeric_limits<std::uint32_t>::max()) {
    throw Error("would be over the 4 GiB that a WebP can hold", "write a .webm");
  }
  Bytes header;
  put_bytes(header, std::as_bytes(std::span(std::string_view("RIFF"))));
  put_number(header, rest.size() + frame_bytes, 4);
  put_bytes(header, rest);
  return header;
}

}  // namespace

void write_webp(const Subject& subject, const RenderOptions& options, int quality,
                GrowingFile& file) {
  const Film film =
      plan_film(subject, options, {.pace = Pace::exact_length, .max_fps = max_webp_fps});
  if (std::max(film.view.width, film.view.height) > WEBP_MAX_DIMENSION) {
    throw Error(std::format("would be over a WebP's limit of {} pixels a side", WEBP_MAX_DIMENSION),
                "use a smaller size");
  }
  if (film.frame_count() == 1) {
    shoot(film, {}, [&](const Image& still) { file.append(encode_webp(still, quality)); });
    return;
  }

  file.append(animation_header(film, 0));
  std::uint64_t frame_bytes = 0;
  EncodingQueue queue(options.threads, [&](const Bytes& frame) {
    file.append(frame);
    frame_bytes += frame.size();
  });
  // Delays are rounded so that their errors don't add up.
  const auto time_of = [&](int frame) {
    return std::llround(frame * film.takes.front().frames.seconds_each * 1000);
  };
  Image before;
  int count = 0;
  shoot(film, {}, [&](Image frame) {
    WebpPatch next = webp_patch(frame, before);
    next.milliseconds = time_of(count + 1) - time_of(count);
    ++count;
    before = std::move(frame);
    queue.add([patch = std::move(next), quality] { return frame_chunk(patch, quality); });
  });
  queue.finish();
  file.overwrite_start(animation_header(film, frame_bytes));
}

}  // namespace pliant
