// Pip runs about the camp, and points at the mouse.
#pragma once

#include <optional>
#include <string>

#include <SDL3/SDL.h>

#include <pliant/actor.hpp>

#include "renderer.hpp"
#include "sounds.hpp"

// An actor, with what it takes to see and hear it.
struct Performer {
  explicit Performer(const pliant::Rig& rig) : actor(rig), atlas(rig), sounds(rig) {}

  pliant::Actor actor;
  Atlas atlas;
  ActorBuffers buffers;
  Sounds sounds;
};

class Game {
 public:
  // Of the window, and of the world too.
  static constexpr int width = 960;
  static constexpr int height = 540;

  // The folder holds pip.pliant and camp.pliant.
  explicit Game(const std::string& folder);

  void handle(const SDL_Event& event);
  void update(float seconds);
  void draw();

  const pliant::Actor& pip() const { return pip_.actor; }

 private:
  int find(pliant::Kind kind, const char* name) const { return pip().rig().find(kind, name); }
  void press(SDL_Keycode key);
  void move(float seconds);
  void aim(float seconds);

  Renderer renderer_;
  Performer camp_;
  Performer pip_;

  bool left_held_ = false;
  bool right_held_ = false;
  std::optional<pliant::Vec2> mouse_;

  float x_ = 180;
  float velocity_ = 0;  // in the art's pixels a second, as the parameter `speed` is
  float facing_ = 1;
  float aim_mix_ = 0;
};
