// Plays the sounds that an actor's events ask for. SDL decodes only WAV.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include <SDL3/SDL.h>

#include <pliant/actor.hpp>

// Stays silent on a machine without sound.
class Sounds {
 public:
  explicit Sounds(const pliant::Rig& rig);

  // Call it after each update.
  void play(std::span<const pliant::Event> events);

 private:
  // One for each sound, so a sound that plays again cuts itself short.
  struct Voice {
    std::vector<Uint8> samples;
    std::shared_ptr<SDL_AudioStream> stream;
    bool loops = false;
  };

  static Voice open(std::span<const std::byte> wav);

  std::vector<Voice> voices_;
};
