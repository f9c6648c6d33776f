#include "game.hpp"

#include <algorithm>
#include <cmath>

#include "platform.hpp"

using pliant::Kind;
using pliant::Vec2;

namespace {

constexpr float ground_y = 528;
constexpr float pip_scale = 0.55F;
constexpr Vec2 pip_soles = {208, 480};  // on her canvas
constexpr float top_speed = 520;
constexpr float acceleration = 600;
constexpr float braking = 1500;

float approach(float value, float goal, float step) {
  return std::clamp(goal, value - step, value + step);
}

}  // namespace

Game::Game(const std::string& folder)
    : camp_(load_rig(folder + "camp.pliant")), pip_(load_rig(folder + "pip.pliant")) {
  camp_.actor.set_alive(true, 1);
  pip_.actor.set_alive(true, 2);
  move(0);
  pip_.actor.reset_springs();  // or they would feel her leap into place
}

void Game::handle(const SDL_Event& event) {
  if (event.type == SDL_EVENT_MOUSE_MOTION) {
    mouse_ = Vec2{event.motion.x, event.motion.y};
  } else if (event.type == SDL_EVENT_WINDOW_MOUSE_LEAVE) {
    mouse_.reset();
  } else if (event.type == SDL_EVENT_KEY_DOWN || event.type == SDL_EVENT_KEY_UP) {
    if (event.key.key == SDLK_LEFT) {
      left_held_ = event.key.down;
    } else if (event.key.key == SDLK_RIGHT) {
      right_held_ = event.key.down;
    } else if (event.key.down && !event.key.repeat) {
      press(event.key.key);
    }
  }
}

void Game::press(SDL_Keycode key) {
  pliant::Actor& actor = pip_.actor;
  if (key == SDLK_SPACE) {
    actor.set_parameter(find(Kind::parameter, "jump"), 1);
  } else if (key == SDLK_W) {
    actor.set_parameter(find(Kind::parameter, "wave"), 1);
  } else if (key == SDLK_L) {
    const int lantern = find(Kind::prop, "lantern");
    actor.set_prop(lantern, !actor.is_on(Kind::prop, lantern));
  }
}

void Game::update(float seconds) {
  move(seconds);
  aim(seconds);
  const bool is_hovered = mouse_ && pip().hit_test(*mouse_);
  pip_.actor.set_outline({.width = is_hovered ? 3.0F : 0.0F, .color = {255, 241, 207, 255}});

  for (Performer* performer : {&camp_, &pip_}) {
    performer->actor.update(seconds);
    performer->sounds.play(performer->actor.events());
  }
}

void Game::move(float seconds) {
  const float steer = (right_held_ ? 1.0F : 0.0F) - (left_held_ ? 1.0F : 0.0F);
  const bool speeds_up = steer != 0 && steer * velocity_ >= 0;
  velocity_ =
      approach(velocity_, steer * top_speed, (speeds_up ? acceleration : braking) * seconds);
  const float unhindered = x_ + velocity_ * pip_scale * seconds;
  x_ = std::clamp<float>(unhindered, 60, width - 60);
  if (x_ != unhindered) {
    velocity_ = 0;
  }
  if (steer * velocity_ > 0 && steer != facing_) {
    facing_ = steer;
    pip_.actor.reset_springs();  // a flip is a teleport for her tail
  }

  // Her state machine blends idle, walk and run by this, and her feet keep pace with the ground.
  pip_.actor.set_parameter(find(Kind::parameter, "speed"), std::abs(velocity_));

  pliant::Affine placement = {.x_axis = {facing_ * pip_scale, 0}, .y_axis = {0, pip_scale}};
  placement.origin = Vec2{x_, ground_y} - placement * pip_soles;
  pip_.actor.set_placement(placement);
}

void Game::aim(float seconds) {
  const int arm = find(Kind::constraint, "aim");
  if (mouse_) {
    pip_.actor.set_target(arm, *mouse_);
  }
  aim_mix_ = approach(aim_mix_, mouse_ ? 1 : 0, 6 * seconds);
  pip_.actor.hold(pliant::Property::mix, arm, aim_mix_);
}

void Game::draw() {
  const pliant::Bounds view = {{0, 0}, {width, height}};
  for (Performer* performer : {&camp_, &pip_}) {
    renderer_.draw(performer->actor.draw_list(), performer->atlas, performer->buffers, view);
  }
}
