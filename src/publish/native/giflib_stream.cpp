// GIF through giflib.
#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <new>
#include <string_view>
#include <utility>

#include <pliant/error.hpp>

#include "publish/gif_stream.hpp"

namespace pliant {
namespace {

class GiflibStream : public GifStream {
 public:
  GiflibStream(int width, int height, const Palette& palette) {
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

  void put_frame(IndexedImage patch, Rect area, int delay, bool wipe) override {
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

  Bytes take() override { return std::exchange(bytes_, {}); }

  Bytes close() override {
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

}  // namespace

std::unique_ptr<GifStream> open_gif_stream(int width, int height, const Palette& palette,
                                           Repeat repeat) {
  auto stream = std::make_unique<GiflibStream>(width, height, palette);
  if (repeat == Repeat::forever) {
    stream->put_repeat_forever();
  }
  return stream;
}

}  // namespace pliant
