#include "platform.hpp"

#include <memory>
#include <stdexcept>

#include <SDL3/SDL_opengl.h>

namespace {

void require(bool succeeded, const std::string& remedy) {
  if (!succeeded) {
    throw std::runtime_error(SDL_GetError() + ("; " + remedy));
  }
}

}  // namespace

Window::Window(const char* title, int width, int height) {
  const std::string remedy = "the game needs a display with OpenGL 3.3";
  require(SDL_Init(SDL_INIT_VIDEO), remedy);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  window_ = SDL_CreateWindow(title, width, height, SDL_WINDOW_OPENGL);
  require(window_ != nullptr, remedy);
  context_ = SDL_GL_CreateContext(window_);
  require(context_ != nullptr, remedy);
  SDL_GL_SetSwapInterval(1);
}

Window::~Window() {
  SDL_GL_DestroyContext(context_);
  SDL_DestroyWindow(window_);
  SDL_Quit();
}

void Window::begin_frame() {
  int width = 0;
  int height = 0;
  SDL_GetWindowSizeInPixels(window_, &width, &height);
  gl_function<decltype(glViewport)>("glViewport")(0, 0, width, height);
  gl_function<decltype(glClearColor)>("glClearColor")(0, 0, 0, 1);
  gl_function<decltype(glClear)>("glClear")(GL_COLOR_BUFFER_BIT);
}

void Window::show_frame() { SDL_GL_SwapWindow(window_); }

pliant::Rig load_rig(const std::string& path) {
  std::size_t size = 0;
  const std::unique_ptr<void, decltype(&SDL_free)> file(SDL_LoadFile(path.c_str(), &size),
                                                        SDL_free);
  require(file != nullptr, "make it with ./dev build examples");
  std::string error;
  const auto rig = pliant::Rig::load({static_cast<const std::byte*>(file.get()), size}, &error);
  if (!rig) {
    throw std::runtime_error(path + ": " + error);
  }
  return *rig;
}
