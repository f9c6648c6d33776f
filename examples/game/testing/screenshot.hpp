#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include <SDL3/SDL_opengl.h>

#include "platform.hpp"

// Saves the frame that is being drawn as a PNG. Throws if OpenGL has refused any call so far.
inline void save_screenshot(int width, int height, const std::string& path) {
  const std::unique_ptr<SDL_Surface, decltype(&SDL_DestroySurface)> picture(
      SDL_CreateSurface(width, height, SDL_PIXELFORMAT_RGBX32), SDL_DestroySurface);
  if (!picture) {
    throw std::runtime_error(SDL_GetError());
  }
  gl_function<decltype(glReadPixels)>("glReadPixels")(0, 0, width, height, GL_RGBA,
                                                      GL_UNSIGNED_BYTE, picture->pixels);
  if (const GLenum error = gl_function<decltype(glGetError)>("glGetError")()) {
    throw std::runtime_error("OpenGL error " + std::to_string(error));
  }
  if (!SDL_FlipSurface(picture.get(), SDL_FLIP_VERTICAL) ||
      !SDL_SavePNG(picture.get(), path.c_str())) {
    throw std::runtime_error(SDL_GetError());
  }
}
