#include "publish/gif.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <new>
#include <string>
#include <utility>

#include <pliant/error.hpp>

#include "pixels/mask.hpp"
#include "pixels/rect.hpp"

namespace pliant {
namespace {

// In centiseconds.
constexpr int least_delay = 100 / max_gif_fps;
constexpr int longest_delay = 65535;

// The smallest rectangle that holds every place where `differs(before, after)`.
template <typename Predicate>
Rect extent_where(const IndexedImage& before, const IndexedImage& after, Predicate differs) {
  Mask mask(before.width, before.height);
  std::ranges::transform(before.values, after.values, mask.values.begin(), differs);
  return extent(mask);
}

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

// The blocks of a GIF file, written to memory through giflib.
class GifStream {
 public:
  GifStream(int width, int height, const Palette& palette) {
    int error = 0;
    file_.reset(EGifOpen(&bytes_, append, &error));
    check(file_ ? GIF_OK : GIF_ERROR);
    std::array<GifColorType, clear_index + 1> colors = {};
    std::ranges::transform(palette, colors.begin(),
                           [](Rgba color) { return GifColorType{color.r, color.g, color.b}; });
    const ColorMapObject map = {colors.size(), 8, false, colors.data()};
    EGifSetGifVersion(file_.get(), true);
    check(EGifPutScreenDesc(file_.get(), width, height, 8, clear_index, &map));
  }

  void put_repeat_forever() {
    constexpr std::string_view application = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> no_limit = {1, 0, 0};
    check(EGifPutExtensionLeader(file_.get(), APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(file_.get(), application.size(), application.data()));
    check(EGifPutExtensionBlock(file_.get(), no_limit.size(), no_limit.data()));
    check(EGifPutExtensionTrailer(file_.get()));
  }

  // With `wipe`, the area turns transparent once the delay is over.
  void put_frame(IndexedImage patch, Rect area, int delay, bool wipe) {
    const GraphicsControlBlock control = {wipe ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false, delay,
                                          clear_index};
    std::array<GifByteType, 4> block = {};
    EGifGCBToExtension(&control, block.data());
    check(EGifPutExtension(file_.get(), GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));
    check(EGifPutImageDesc(file_.get(), area.x, area.y, area.width, area.height, false, nullptr));
    for (int y = 0; y < area.height; ++y) {
      check(EGifPutLine(file_.get(), patch.row(y).data(), area.width));
    }
  }

  Bytes close() {
    check(EGifCloseFile(file_.release(), nullptr));
    return std::move(bytes_);
  }

 private:
  struct Close {
    void operator()(GifFileType* file) const { EGifCloseFile(file, nullptr); }
  };

  // No exception may pass through giflib, which is C.
  static int append(GifFileType* file, const GifByteType* data, int size) {
    try {
      const auto more = std::as_bytes(std::span(data, size));
      auto& bytes = *static_cast<Bytes*>(file->UserData);
      bytes.insert(bytes.end(), more.begin(), more.end());
      return size;
    } catch (const std::bad_alloc&) {
      return 0;
    }
  }

  static void check(int status) {
    if (status != GIF_OK) {
      throw Error("the GIF does not fit in memory", "use a smaller scale or fewer frames a second");
    }
  }

  Bytes bytes_;
  std::unique_ptr<GifFileType, Close> file_;
};

GifEncoder::GifEncoder(int width, int height, const Palette& palette, Repeat repeat)
    : stream_(std::make_unique<GifStream>(width, height, palette)),
      ditherer_(palette),
      repeat_(repeat),
      screen_(width, height, clear_index) {
  if (repeat == Repeat::forever) {
    stream_->put_repeat_forever();
  }
}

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

Bytes GifEncoder::finish() {
  // Some viewers start a loop again without wiping the screen.
  write_waiting(repeat_ == Repeat::forever ? first_ : waiting_);
  return stream_->close();
}

void GifEncoder::write_waiting(const IndexedImage& next) {
  // Drawing can't make a pixel transparent again; only wiping the frame before it can.
  const Rect vanishing = extent_where(waiting_, next, [](std::uint8_t now, std::uint8_t then) {
    return now != clear_index && then == clear_index;
  });
  // Some viewers take the size of the whole from the first frame, and none takes an empty frame.
  Rect area = centiseconds_written_ == 0
                  ? whole(screen_)
                  : united(vanishing, extent_where(screen_, waiting_, std::not_equal_to()));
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
