#include <array>
#include <utility>

#include "io/browser/host.hpp"
#include "publish/gif_stream.hpp"

namespace pliant {
namespace {

class HostGifStream : public GifStream {
 public:
  explicit HostGifStream(Bytes start) : bytes_(std::move(start)) {}

  void put_frame(IndexedImage patch, Rect area, int delay, bool wipe) override {
    const std::array<int, 7> numbers = {area.x, area.y,       area.width, area.height,
                                        delay,  wipe ? 1 : 0, clear_index};
    const Bytes block = host::ask("gifFrame", numbers, patch.values).at(0);
    bytes_.insert(bytes_.end(), block.begin(), block.end());
  }

  Bytes take() override { return std::exchange(bytes_, {}); }

  Bytes close() override {
    constexpr std::byte trailer{0x3B};
    bytes_.push_back(trailer);
    return std::move(bytes_);
  }

 private:
  Bytes bytes_;
};

}  // namespace

std::unique_ptr<GifStream> open_gif_stream(int width, int height, const Palette& palette,
                                           Repeat repeat) {
  const std::array<int, 4> numbers = {width, height, repeat == Repeat::forever ? 1 : 0,
                                      clear_index};
  return std::make_unique<HostGifStream>(host::ask("gifStart", numbers, palette).at(0));
}

}  // namespace pliant
