// The memory behind an actor's DrawList.
#pragma once

#include <span>
#include <vector>

#include <pliant/draw_list.hpp>

#include "runtime/rig_data.hpp"
#include "runtime/skinning.hpp"

namespace pliant {

// What a part's channels amount to.
struct PartLook {
  std::int32_t mesh = -1;  // none if the part is hidden
  std::int32_t order = 0;
  Rgba color;  // premultiplied
};

struct DrawnPart {
  std::uint32_t part = 0;
  std::uint32_t geometry = 0;
  Range vertices;  // padding included
};

// Each vector has room for the most that the rig can draw, so refilling it never allocates.
struct DrawBuffers {
  std::vector<PartLook> looks;   // for each part of the rig
  std::vector<DrawnPart> drawn;  // back to front
  std::vector<Vec2> positions;
  std::vector<Vec2> uvs;
  std::vector<Rgba> colors;
  std::vector<std::uint32_t> indices;
  std::vector<DrawCommand> commands;
  std::uint32_t revision = 0;
};

DrawBuffers make_draw_buffers(const RigData& rig);

// Skins the visible parts. All else is rewritten only when a part's look has changed.
void update_draw_buffers(const RigData& rig, const SkinPose& pose, DrawBuffers& buffers);

}  // namespace pliant
