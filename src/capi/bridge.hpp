// Between the C interface's types and the C++ ones. A handle is the C++ object under another name.
#pragma once

#include <exception>
#include <string_view>

#include <pliant/player.h>
#include <pliant/actor.hpp>
#include <pliant/rig.hpp>

namespace pliant::capi {

inline const Rig* from_c(const PliantRig* rig) { return reinterpret_cast<const Rig*>(rig); }
inline Actor* from_c(PliantActor* actor) { return reinterpret_cast<Actor*>(actor); }
inline const Actor* from_c(const PliantActor* actor) {
  return reinterpret_cast<const Actor*>(actor);
}

inline PliantVec2 to_c(Vec2 v) { return {v.x, v.y}; }

inline PliantDrawList to_c(const DrawList& list) {
  return {
      .positions = reinterpret_cast<const PliantVec2*>(list.positions.data()),
      .uvs = reinterpret_cast<const PliantVec2*>(list.uvs.data()),
      .colors = reinterpret_cast<const PliantRgba*>(list.colors.data()),
      .indices = list.indices.data(),
      .commands = reinterpret_cast<const PliantDrawCommand*>(list.commands.data()),
      .groups = reinterpret_cast<const PliantDrawGroup*>(list.groups.data()),
      .vertex_count = static_cast<uint32_t>(list.positions.size()),
      .index_count = static_cast<uint32_t>(list.indices.size()),
      .command_count = static_cast<uint32_t>(list.commands.size()),
      .group_count = static_cast<uint32_t>(list.groups.size()),
      .revision = list.revision,
  };
}

// A rig's names are followed by a zero byte.
inline const char* to_c(std::string_view name) { return name.data(); }

inline bool is_kind(PliantKind kind) { return kind >= PLIANT_BONE && kind <= PLIANT_SOUND; }

static_assert(PLIANT_SOUND == static_cast<int>(Kind::sound));
static_assert(PLIANT_PROPERTY_STRENGTH == static_cast<int>(Property::strength));
static_assert(PLIANT_LOOP_PING_PONG == static_cast<int>(LoopMode::ping_pong));
static_assert(PLIANT_EVENT_FINISHED == static_cast<int>(EventKind::finished));
static_assert(PLIANT_BLEND_SCREEN == static_cast<int>(BlendMode::screen));
static_assert(PLIANT_MAX_MIP_LEVEL == max_mip_level);

// Running out of memory, or of threads, is the only exception that the player can meet. In wasm
// there are none: the module calls its host's exit(), which throws.
PliantStatus guarded(const auto& work) {
#ifdef __cpp_exceptions
  try {
    work();
    return PLIANT_OK;
  } catch (const std::exception&) {
    return PLIANT_OUT_OF_MEMORY;
  }
#else
  work();
  return PLIANT_OK;
#endif
}

}  // namespace pliant::capi
