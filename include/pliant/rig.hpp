// A baked character: immutable, and shared by any number of actors on any threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <pliant/math.hpp>

namespace pliant {

enum class LoopMode : std::uint32_t { once, loop, ping_pong };

struct ClipInfo {
  std::string_view name;
  float duration = 0;  // in seconds; a ping-pong clip takes twice this to come back
  LoopMode loop = LoopMode::once;
};

struct ControlInfo {
  std::string_view name;
  float min = 0;
  float max = 1;
  float rest = 0;
};

struct PageInfo {
  int width = 0;
  int height = 0;
  // A PNG file for the host to decode. Empty in a rig that came straight from bake().
  std::span<const std::byte> encoded;
};

struct RigData;

// A cheap handle: copies share one block of memory. Names are followed by a zero byte, and live as
// long as any copy does. Indices must be under the matching count.
class Rig {
 public:
  // Copies and validates the bytes of a .pliant file. On failure, `error` gets the cause and
  // remedy.
  static std::optional<Rig> load(std::span<const std::byte> file, std::string* error = nullptr);

  // The area that the character was drawn on.
  Rect canvas() const;

  int page_count() const;
  PageInfo page(int index) const;

  int bone_count() const;
  std::string_view bone_name(int index) const;
  std::optional<int> find_bone(std::string_view name) const;

  int part_count() const;
  std::string_view part_name(int index) const;

  int clip_count() const;
  ClipInfo clip(int index) const;
  std::optional<int> find_clip(std::string_view name) const;

  int control_count() const;
  ControlInfo control(int index) const;
  std::optional<int> find_control(std::string_view name) const;

  // For Pliant's own use; the type is private.
  const RigData& data() const { return *data_; }

 private:
  explicit Rig(std::shared_ptr<const RigData> data) : data_(std::move(data)) {}

  std::shared_ptr<const RigData> data_;
};

}  // namespace pliant
