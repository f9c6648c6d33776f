// The blocks of a GIF file, written to memory by publish/native or publish/browser.
#pragma once

#include <memory>

#include "pixels/rect.hpp"
#include "publish/gif.hpp"

namespace pliant {

class GifStream {
 public:
  virtual ~GifStream() = default;

  // The delay is in centiseconds. With `wipe`, the area turns transparent once it is over.
  virtual void put_frame(IndexedImage patch, Rect area, int delay, bool wipe) = 0;

  // Each gives the bytes that haven't been taken yet.
  virtual Bytes take() = 0;
  virtual Bytes close() = 0;
};

std::unique_ptr<GifStream> open_gif_stream(int width, int height, const Palette& palette,
                                           Repeat repeat);

}  // namespace pliant
