// The window and the files. Failures throw std::runtime_error.
#pragma once

#include <string>

#include <SDL3/SDL.h>

#include <pliant/rig.hpp>

// Starts SDL and opens a window with a current OpenGL 3.3 context.
class Window {
 public:
  Window(const char* title, int width, int height);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  // Clears to black, and makes the viewport the whole window.
  void begin_frame();
  void show_frame();

 private:
  SDL_Window* window_ = nullptr;
  SDL_GLContext context_ = nullptr;
};

pliant::Rig load_rig(const std::string& path);

template <typename Function>
Function* gl_function(const char* name) {
  return reinterpret_cast<Function*>(SDL_GL_GetProcAddress(name));
}
