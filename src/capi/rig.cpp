// The C interface to rigs.
#include <optional>

#include "capi/bridge.hpp"
#include "runtime/rig/remarks.hpp"

using pliant::Kind;
using pliant::Remarks;
using pliant::Rig;
using pliant::capi::from_c;
using pliant::capi::guarded;
using pliant::capi::is_kind;
using pliant::capi::to_c;

namespace {

bool has(const PliantRig* rig, PliantKind kind, int index) {
  return index >= 0 && index < pliant_rig_count(rig, kind);
}

// Never ends within a letter of several bytes.
void copy_message(std::string_view text, char* message, size_t message_size) {
  if (message != nullptr && message_size > 0) {
    size_t size = std::min(text.size(), message_size - 1);
    while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80) {
      --size;
    }
    message[text.copy(message, size)] = '\0';
  }
}

// `make` returns the rig, if it can, and writes what it has to say.
PliantStatus make_rig(bool has_arguments, PliantRig** result, char* message, size_t message_size,
                      const auto& make) {
  if (result != nullptr) {
    *result = nullptr;
  }
  PliantStatus status = PLIANT_NULL_ARGUMENT;
  if (has_arguments && result != nullptr) {
    status = guarded([&] {
      Remarks remarks;
      std::optional<Rig> rig = make(remarks);
      copy_message(remarks.text(), message, message_size);
      *result = rig ? reinterpret_cast<PliantRig*>(new Rig(std::move(*rig))) : nullptr;
    });
  }
  if (status != PLIANT_OK) {
    copy_message(pliant_status_message(status), message, message_size);
    return status;
  }
  return *result != nullptr ? PLIANT_OK : PLIANT_BAD_FILE;
}

}  // namespace

const char* pliant_status_message(PliantStatus status) {
  switch (status) {
    case PLIANT_OK:
      return "all is well";
    case PLIANT_NULL_ARGUMENT:
      return "a pointer is null; pass every argument that is not said to be optional";
    case PLIANT_BAD_FILE:
      return "the file is not a sound Pliant rig; make one with `pliant export --to baked`";
    case PLIANT_OUT_OF_MEMORY:
      return "there is not enough memory for the character; free some";
    default:
      return "this is not a status of Pliant's; pass one that a call returned";
  }
}

PliantStatus pliant_rig_load(const void* file, size_t file_size, PliantRig** rig, char* message,
                             size_t message_size) {
  const std::span bytes(static_cast<const std::byte*>(file), file != nullptr ? file_size : 0);
  return make_rig(
      file != nullptr || file_size == 0, rig, message, message_size,
      [&](Remarks& fault) { return pliant::RigData::load(bytes, std::nullopt, 0, fault); });
}

PliantStatus pliant_rig_with_clips_of(const PliantRig* rig, const PliantRig* other,
                                      PliantRig** result, char* message, size_t message_size) {
  return make_rig(
      rig != nullptr && other != nullptr, result, message, message_size,
      [&](Remarks& unmatched) { return borrow_clips(*from_c(rig), *from_c(other), unmatched); });
}

void pliant_rig_destroy(PliantRig* rig) { delete from_c(rig); }

int pliant_rig_count(const PliantRig* rig, PliantKind kind) {
  return rig != nullptr && is_kind(kind) ? from_c(rig)->count(static_cast<Kind>(kind)) : 0;
}

const char* pliant_rig_name(const PliantRig* rig, PliantKind kind, int index) {
  return has(rig, kind, index) ? to_c(from_c(rig)->name(static_cast<Kind>(kind), index)) : "";
}

int pliant_rig_find(const PliantRig* rig, PliantKind kind, const char* name) {
  const bool can_look = rig != nullptr && name != nullptr && is_kind(kind);
  return can_look ? from_c(rig)->find(static_cast<Kind>(kind), name) : -1;
}

PliantBox pliant_rig_canvas(const PliantRig* rig) {
  const pliant::Rect canvas = rig != nullptr ? from_c(rig)->canvas() : pliant::Rect{};
  return {{static_cast<float>(canvas.x), static_cast<float>(canvas.y)},
          {static_cast<float>(canvas.right()), static_cast<float>(canvas.bottom())}};
}

int pliant_rig_page_count(const PliantRig* rig) {
  return rig != nullptr ? from_c(rig)->page_count() : 0;
}

PliantPage pliant_rig_page(const PliantRig* rig, int page) {
  if (page < 0 || page >= pliant_rig_page_count(rig)) {
    return {};
  }
  const pliant::PageInfo info = from_c(rig)->page(page);
  return {info.width, info.height, info.encoded.data(), info.encoded.size()};
}

PliantSound pliant_rig_sound(const PliantRig* rig, int sound) {
  if (!has(rig, PLIANT_SOUND, sound)) {
    return {};
  }
  const std::span<const std::byte> file = from_c(rig)->sound(sound);
  return {file.data(), file.size()};
}

PliantBone pliant_rig_bone(const PliantRig* rig, int bone) {
  if (!has(rig, PLIANT_BONE, bone)) {
    return {.name = "", .parent = -1};
  }
  const pliant::BoneInfo info = from_c(rig)->bone(bone);
  return {to_c(info.name), info.parent, to_c(info.tip)};
}

PliantClip pliant_rig_clip(const PliantRig* rig, int clip) {
  if (!has(rig, PLIANT_CLIP, clip)) {
    return {.name = ""};
  }
  const pliant::ClipInfo info = from_c(rig)->clip(clip);
  return {to_c(info.name), info.duration, static_cast<PliantLoop>(info.loop)};
}

PliantControl pliant_rig_control(const PliantRig* rig, int control) {
  if (!has(rig, PLIANT_CONTROL, control)) {
    return {.name = ""};
  }
  const pliant::ControlInfo info = from_c(rig)->control(control);
  return {to_c(info.name), info.min, info.max, info.rest};
}

PliantParameter pliant_rig_parameter(const PliantRig* rig, int parameter) {
  if (!has(rig, PLIANT_PARAMETER, parameter)) {
    return {.name = ""};
  }
  const pliant::ParameterInfo info = from_c(rig)->parameter(parameter);
  return {to_c(info.name), static_cast<PliantParameterType>(info.type), info.value, info.min,
          info.max};
}
