// Encodes animated GIFs a frame at a time.
#pragma once

#include <memory>

#include <pliant/image.hpp>

#include "io/files.hpp"
#include "raster/dither.hpp"

namespace pliant {

// GIFs count in hundredths of a second, and browsers slow a delay of under two of them to ten.
inline constexpr int max_gif_fps = 50;

enum class Repeat { no, forever };

class GifStream;

// Stores of each frame only what has changed, and holds a few frames however many there are.
class GifEncoder {
 public:
  // Every frame must have this size.
  GifEncoder(int width, int height, const Palette& palette, Repeat repeat);
  ~GifEncoder();

  // Delays are rounded so that their errors don't add up. A frame too short to store is
  // lengthened, and later ones make up for it.
  void add(const Image& frame, double seconds);

  // The next bytes of the file, which the encoder then forgets.
  Bytes take();

  // The rest of them. Call it once, after at least one frame.
  Bytes finish();

 private:
  void write_waiting(const IndexedImage& next);

  std::unique_ptr<GifStream> stream_;
  Ditherer ditherer_;
  Repeat repeat_;
  IndexedImage first_;
  IndexedImage waiting_;  // a frame can't be written until the next shows what must be wiped
  IndexedImage screen_;   // what a viewer shows before it draws the waiting frame
  double seconds_added_ = 0;
  long long centiseconds_written_ = 0;
};

}  // namespace pliant
