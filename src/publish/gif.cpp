#include "publish/gif.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "pixels/rect.hpp"
#include "publish/changes.hpp"
#include "publish/gif_stream.hpp"

namespace pliant {
namespace {

// In centiseconds.
constexpr int least_delay = 100 / max_gif_fps;
constexpr int longest_delay = 65535;

// The part of `frame` to draw over `screen`. Pixels that are right already are left clear, which
// compresses well.
IndexedImage patch_of(const IndexedImage& frame, const IndexedImage& screen, Rect area) {
  IndexedImage patch = cropped(frame, area);
  std::ranges::transform(patch.values, cropped(screen, area).values, patch.values.begin(),
                         [](std::uint8_t wanted, std::uint8_t shown) {
                           return wanted == shown ? clear_index : wanted;
                         });
  return patch;
}

}  // namespace

GifEncoder::GifEncoder(int width, int height, const Palette& palette, Repeat repeat)
    : stream_(open_gif_stream(width, height, palette, repeat)),
      ditherer_(palette),
      repeat_(repeat),
      screen_(width, height, clear_index) {}

GifEncoder::~GifEncoder() = default;

void GifEncoder::add(const Image& frame, double seconds) {
  IndexedImage next = ditherer_.indexed(frame);
  if (first_.empty()) {
    first_ = next;
  } else if (next != waiting_) {
    write_waiting(next);
  }
  waiting_ = std::move(next);
  seconds_added_ += seconds;
}

Bytes GifEncoder::take() { return stream_->take(); }

Bytes GifEncoder::finish() {
  // Some viewers start a loop again without wiping the screen.
  write_waiting(repeat_ == Repeat::forever ? first_ : waiting_);
  return stream_->close();
}

void GifEncoder::write_waiting(const IndexedImage& next) {
  // Drawing can't make a pixel transparent again; only wiping the frame before it can.
  const Rect vanishing = changed_area(waiting_, next, [](std::uint8_t now, std::uint8_t then) {
    return now != clear_index && then == clear_index;
  });
  // Some viewers take the size of the whole from the first frame, and none takes an empty frame.
  Rect area = centiseconds_written_ == 0 ? whole(screen_)
                                         : united(vanishing, changed_area(screen_, waiting_));
  if (area.empty()) {
    area = {0, 0, 1, 1};
  }

  long long delay = std::llround(seconds_added_ * 100) - centiseconds_written_;
  do {
    const auto part = static_cast<int>(std::clamp<long long>(delay, least_delay, longest_delay));
    delay -= part;
    centiseconds_written_ += part;
    const bool wipe = delay <= 0 && !vanishing.empty();
    stream_->put_frame(patch_of(waiting_, screen_, area), area, part, wipe);
  } while (delay > 0);

  screen_ = waiting_;
  if (!vanishing.empty()) {
    paste(IndexedImage(area.width, area.height, clear_index), screen_, area.x, area.y);
  }
}

}  // namespace pliant
