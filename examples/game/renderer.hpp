// Draws Pliant's draw lists with OpenGL 3.3. Copy this file and renderer.cpp into your game: they
// need only Pliant's player, and SDL 3 to find OpenGL's functions and to decode PNGs.
//
// Make a Renderer first. All three classes need the GL context to be current for as long as they
// live, and their constructors throw std::runtime_error.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <pliant/draw_list.hpp>
#include <pliant/rig.hpp>

// A rig's pages as textures, for all of its actors and their props.
class Atlas {
 public:
  explicit Atlas(const pliant::Rig& rig);
  Atlas(const Atlas&) = delete;
  Atlas& operator=(const Atlas&) = delete;
  ~Atlas();

 private:
  friend class Renderer;

  std::vector<unsigned> textures_;
};

// One actor's vertices on the GPU. Each actor needs its own, since most frames send only positions.
class ActorBuffers {
 public:
  ActorBuffers();
  ActorBuffers(const ActorBuffers&) = delete;
  ActorBuffers& operator=(const ActorBuffers&) = delete;
  ~ActorBuffers();

 private:
  friend class Renderer;

  void upload(const pliant::DrawList& list);

  unsigned vertex_array_ = 0;
  std::array<unsigned, 4> buffers_ = {};
  std::optional<std::uint32_t> revision_;
};

class Renderer {
 public:
  Renderer();
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  // Draws over the bound framebuffer, with the world's box `view` filling the viewport. Depth tests
  // and culling must be off. It keeps the framebuffer, viewport and scissor, and changes the
  // program, vertex array, blending and texture units 0 and 1.
  void draw(const pliant::DrawList& list, const Atlas& atlas, ActorBuffers& buffers,
            const pliant::Bounds& view);

 private:
  // A texture to draw into.
  struct Target {
    unsigned framebuffer = 0;
    unsigned texture = 0;
  };

  void draw_commands(std::span<const pliant::DrawCommand> commands, const Atlas& atlas) const;
  void draw_group(const pliant::DrawList& list, const pliant::DrawGroup& group, const Atlas& atlas,
                  const pliant::Bounds& view);
  void resize_targets(int width, int height);

  unsigned mesh_program_ = 0;
  unsigned row_program_ = 0;
  unsigned group_program_ = 0;
  Target picture_;        // a group, flattened
  Target row_distances_;  // from each pixel to the silhouette, along its row
  std::array<int, 2> target_size_ = {};
};
