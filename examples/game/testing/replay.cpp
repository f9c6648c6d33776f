// Plays the game from a script on stdin, and prints Pip's state after each frame as a line of JSON.
//
//     down KEY    up KEY    mouse X Y    frames COUNT    screenshot FILE
#include <exception>
#include <iomanip>
#include <iostream>

#include "game.hpp"
#include "platform.hpp"
#include "testing/screenshot.hpp"

namespace {

void print_state(const pliant::Actor& pip) {
  std::cout << '{';
  for (int bone = 0; bone < pip.rig().count(pliant::Kind::bone); ++bone) {
    const pliant::Vec2 at = pip.bone_world(bone).origin;
    std::cout << std::quoted(pip.rig().bone(bone).name) << ": [" << at.x << ", " << at.y << "], ";
  }
  int sounds = 0;
  for (const pliant::Event& event : pip.events()) {
    sounds += event.sound >= 0 ? 1 : 0;
  }
  std::cout << "\"sounds\": " << sounds << "}\n";
}

void obey(const std::string& command, Window& window, Game& game) {
  SDL_Event event = {};
  std::string word;
  if (command == "down" || command == "up") {
    std::cin >> word;
    event.key.down = command == "down";
    event.key.key = SDL_GetKeyFromName(word.c_str());
    event.type = event.key.down ? SDL_EVENT_KEY_DOWN : SDL_EVENT_KEY_UP;
    game.handle(event);
  } else if (command == "mouse") {
    std::cin >> event.motion.x >> event.motion.y;
    event.type = SDL_EVENT_MOUSE_MOTION;
    game.handle(event);
  } else if (command == "frames") {
    std::cin >> word;
    for (int left = std::stoi(word); left > 0; --left) {
      game.update(1.0F / 60);
      print_state(game.pip());
    }
  } else if (command == "screenshot") {
    std::cin >> std::quoted(word);
    window.begin_frame();
    game.draw();
    save_screenshot(Game::width, Game::height, word);
  } else {
    throw std::runtime_error(command + " is no command; use down, up, mouse, frames or screenshot");
  }
}

}  // namespace

int main() try {
  Window window("Replay", Game::width, Game::height);
  Game game(SDL_GetBasePath());
  for (std::string command; std::cin >> command;) {
    obey(command, window, game);
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
