#include <pliant/player.h>

#include <cmath>
#include <new>
#include <optional>
#include <string>
#include <string_view>

#include <pliant/actor.hpp>
#include <pliant/rig.hpp>

#include "runtime/stepping.hpp"

struct PliantRig : pliant::Rig {};
struct PliantActor : pliant::Actor {};

namespace {

// Draw lists are handed over without a copy.
static_assert(sizeof(PliantVec2) == sizeof(pliant::Vec2));
static_assert(sizeof(PliantRgba) == sizeof(pliant::Rgba));
static_assert(sizeof(PliantDrawCommand) == sizeof(pliant::DrawCommand));
static_assert(PLIANT_MAX_MIP_LEVEL == pliant::max_mip_level);
static_assert(PLIANT_LOOP_ONCE == static_cast<int>(pliant::LoopMode::once));
static_assert(PLIANT_LOOP_REPEAT == static_cast<int>(pliant::LoopMode::loop));
static_assert(PLIANT_LOOP_PING_PONG == static_cast<int>(pliant::LoopMode::ping_pong));

constexpr int not_found = -1;

bool in_range(int index, int count) { return index >= 0 && index < count; }

PliantVec2 to_c(pliant::Vec2 v) { return {v.x, v.y}; }

// A rig's names are followed by a zero byte.
const char* to_c(std::string_view name) { return name.data(); }

void copy_message(std::string_view text, char* message, size_t message_size) {
  if (message != nullptr && message_size > 0) {
    message[text.copy(message, message_size - 1)] = '\0';
  }
}

}  // namespace

PliantStatus pliant_rig_load(const void* file, size_t file_size, PliantRig** rig, char* message,
                             size_t message_size) {
  if (rig != nullptr) {
    *rig = nullptr;
  }
  if (rig == nullptr || (file == nullptr && file_size > 0)) {
    copy_message("a pointer is null; pass the file's bytes and a place for the rig", message,
                 message_size);
    return PLIANT_NULL_ARGUMENT;
  }
  try {
    std::string error;
    std::optional loaded =
        pliant::Rig::load({static_cast<const std::byte*>(file), file_size}, &error);
    copy_message(error, message, message_size);
    if (!loaded) {
      return PLIANT_BAD_FILE;
    }
    *rig = new PliantRig{std::move(*loaded)};
    return PLIANT_OK;
  } catch (const std::bad_alloc&) {
    copy_message("there is not enough memory for the character; free some", message, message_size);
    return PLIANT_OUT_OF_MEMORY;
  }
}

void pliant_rig_destroy(PliantRig* rig) { delete rig; }

PliantBox pliant_rig_canvas(const PliantRig* rig) {
  if (rig == nullptr) {
    return {};
  }
  const pliant::Rect canvas = rig->canvas();
  const pliant::Vec2 corner = {static_cast<float>(canvas.x), static_cast<float>(canvas.y)};
  const pliant::Vec2 size = {static_cast<float>(canvas.width), static_cast<float>(canvas.height)};
  return {to_c(corner), to_c(corner + size)};
}

int pliant_rig_page_count(const PliantRig* rig) { return rig != nullptr ? rig->page_count() : 0; }

PliantPage pliant_rig_page(const PliantRig* rig, int page) {
  if (!in_range(page, pliant_rig_page_count(rig))) {
    return {};
  }
  const pliant::PageInfo info = rig->page(page);
  return {info.width, info.height, info.encoded.data(), info.encoded.size()};
}

int pliant_rig_clip_count(const PliantRig* rig) { return rig != nullptr ? rig->clip_count() : 0; }

PliantClip pliant_rig_clip(const PliantRig* rig, int clip) {
  if (!in_range(clip, pliant_rig_clip_count(rig))) {
    return {.name = ""};
  }
  const pliant::ClipInfo info = rig->clip(clip);
  return {to_c(info.name), info.duration, static_cast<PliantLoop>(info.loop)};
}

int pliant_rig_find_clip(const PliantRig* rig, const char* name) {
  return rig != nullptr && name != nullptr ? rig->find_clip(name).value_or(not_found) : not_found;
}

int pliant_rig_control_count(const PliantRig* rig) {
  return rig != nullptr ? rig->control_count() : 0;
}

PliantControl pliant_rig_control(const PliantRig* rig, int control) {
  if (!in_range(control, pliant_rig_control_count(rig))) {
    return {.name = ""};
  }
  const pliant::ControlInfo info = rig->control(control);
  return {to_c(info.name), info.min, info.max, info.rest};
}

int pliant_rig_find_control(const PliantRig* rig, const char* name) {
  return rig != nullptr && name != nullptr ? rig->find_control(name).value_or(not_found)
                                           : not_found;
}

int pliant_rig_bone_count(const PliantRig* rig) { return rig != nullptr ? rig->bone_count() : 0; }

const char* pliant_rig_bone_name(const PliantRig* rig, int bone) {
  return in_range(bone, pliant_rig_bone_count(rig)) ? to_c(rig->bone_name(bone)) : "";
}

int pliant_rig_find_bone(const PliantRig* rig, const char* name) {
  return rig != nullptr && name != nullptr ? rig->find_bone(name).value_or(not_found) : not_found;
}

PliantActor* pliant_actor_create(const PliantRig* rig) {
  try {
    return rig != nullptr ? new PliantActor{pliant::Actor(*rig)} : nullptr;
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

void pliant_actor_destroy(PliantActor* actor) { delete actor; }

void pliant_actor_play(PliantActor* actor, int clip) {
  if (actor != nullptr) {
    actor->play(clip);
  }
}

void pliant_actor_stop(PliantActor* actor) {
  if (actor != nullptr) {
    actor->stop();
  }
}

void pliant_actor_set_control(PliantActor* actor, int control, float value) {
  if (actor != nullptr) {
    actor->set_control(control, value);
  }
}

void pliant_actor_release_control(PliantActor* actor, int control) {
  if (actor != nullptr) {
    actor->release_control(control);
  }
}

void pliant_actor_update(PliantActor* actor, float seconds) {
  if (actor != nullptr) {
    actor->update(seconds);
  }
}

void pliant_actor_advance(PliantActor* actor, double seconds) {
  if (actor != nullptr && std::isfinite(seconds)) {
    pliant::advance(*actor, seconds);
  }
}

PliantDrawList pliant_actor_draw_list(const PliantActor* actor) {
  if (actor == nullptr) {
    return {};
  }
  const pliant::DrawList list = actor->draw_list();
  return {
      .positions = reinterpret_cast<const PliantVec2*>(list.positions.data()),
      .uvs = reinterpret_cast<const PliantVec2*>(list.uvs.data()),
      .colors = reinterpret_cast<const PliantRgba*>(list.colors.data()),
      .indices = list.indices.data(),
      .commands = reinterpret_cast<const PliantDrawCommand*>(list.commands.data()),
      .vertex_count = static_cast<uint32_t>(list.positions.size()),
      .index_count = static_cast<uint32_t>(list.indices.size()),
      .command_count = static_cast<uint32_t>(list.commands.size()),
      .revision = list.revision,
  };
}

PliantBox pliant_actor_bounds(const PliantActor* actor) {
  const pliant::Bounds bounds = actor != nullptr ? actor->bounds() : pliant::Bounds{};
  return bounds.empty() ? PliantBox{} : PliantBox{to_c(bounds.min), to_c(bounds.max)};
}

PliantAffine pliant_actor_bone_world(const PliantActor* actor, int bone) {
  if (actor == nullptr || !in_range(bone, actor->rig().bone_count())) {
    return {};
  }
  const pliant::Affine world = actor->bone_world(bone);
  return {to_c(world.x_axis), to_c(world.y_axis), to_c(world.origin)};
}
