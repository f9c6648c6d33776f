// A small game with SDL 3 and OpenGL 3.3.
//
//     ./dev build examples && build/examples/game
#include <algorithm>
#include <exception>
#include <iostream>

#include <SDL3/SDL_main.h>

#include "game.hpp"
#include "platform.hpp"

int main(int /*argc*/, char** /*argv*/) try {
  Window window("Pip", Game::width, Game::height);
  Game game(SDL_GetBasePath());
  std::cout << "Arrows move, Space jumps, W waves, L is the lantern, and the mouse aims.\n"
            << std::flush;

  Uint64 then = SDL_GetTicksNS();
  for (;;) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
      if (event.type == SDL_EVENT_QUIT) {
        return 0;
      }
      game.handle(event);
    }
    const Uint64 now = SDL_GetTicksNS();
    game.update(std::min(static_cast<float>(now - then) / SDL_NS_PER_SECOND, 0.1F));
    then = now;

    window.begin_frame();
    game.draw();
    window.show_frame();
  }
} catch (const std::exception& error) {
  std::cerr << "game: " << error.what() << '\n';
  return 1;
}
