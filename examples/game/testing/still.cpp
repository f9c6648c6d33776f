// Draws a rig's canvas on black with the game's renderer, to compare with `pliant render`.
#include <exception>
#include <iostream>

#include <pliant/actor.hpp>

#include "platform.hpp"
#include "renderer.hpp"
#include "testing/screenshot.hpp"

int main(int argc, char** argv) try {
  if (argc != 6) {
    std::cerr << "usage: game_still RIG.pliant PICTURE.png SCALE OPACITY WHITE_OUTLINE_WIDTH\n";
    return 2;
  }
  const pliant::Rig rig = load_rig(argv[1]);
  const pliant::Rect canvas = rig.canvas();
  const int width = static_cast<int>(canvas.width * std::stof(argv[3]));
  const int height = static_cast<int>(canvas.height * std::stof(argv[3]));

  pliant::Actor actor(rig);
  actor.set_opacity(std::stof(argv[4]));
  actor.set_outline({std::stof(argv[5]), {255, 255, 255, 255}});
  actor.update(0);

  Window window("Still", width, height);
  Renderer renderer;
  const Atlas atlas(rig);
  ActorBuffers buffers;
  const auto point = [](int x, int y) { return pliant::Vec2(x, y); };
  window.begin_frame();
  renderer.draw(actor.draw_list(), atlas, buffers,
                {point(canvas.x, canvas.y), point(canvas.right(), canvas.bottom())});
  save_screenshot(width, height, argv[2]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
