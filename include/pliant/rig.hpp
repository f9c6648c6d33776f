// A baked character: immutable, and shared by any number of actors on any threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <pliant/channel.hpp>
#include <pliant/math.hpp>

namespace pliant {

enum class LoopMode : std::uint32_t { once, loop, ping_pong };

// What a bone takes from its parent. Its position always follows.
enum class Inherit : std::uint32_t {
  all,
  only_position,
  no_rotation,  // nor reflection
  no_scale,
  no_scale_or_reflection,
};

struct ClipInfo {
  std::string_view name;
  // In seconds; a ping-pong clip takes twice this to come back. For a blend, its first clip's.
  float duration = 0;
  LoopMode loop = LoopMode::once;
};

struct ControlInfo {
  std::string_view name;
  float min = 0;
  float max = 1;
  float rest = 0;
};

enum class ParameterType : std::uint32_t { number, flag, trigger };

struct ParameterInfo {
  std::string_view name;
  ParameterType type = ParameterType::number;
  float value = 0;  // at first
  // No limit, but the stretch in which blends and conditions tell values apart: for a slider.
  float min = 0;
  float max = 1;
};

struct BoneInfo {
  std::string_view name;
  int parent = -1;  // an earlier bone, or -1
  Transform rest;
  Vec2 tip;  // its far end, in its own space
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

  int count(Kind kind) const;

  // Bones that share a name are told apart by their parents': "arm_left/hand".
  std::string_view name(Kind kind, int index) const;

  // -1 if the rig has no such thing, which every setter of Actor ignores.
  int find(Kind kind, std::string_view name) const;

  // The area that the character was drawn on.
  Rect canvas() const;

  // Pages and sounds are those of the props too, whose own rigs hold none.
  int page_count() const;
  PageInfo page(int index) const;
  std::span<const std::byte> sound(int index) const;  // a WAV, Ogg, MP3 or FLAC file

  BoneInfo bone(int index) const;
  ClipInfo clip(int index) const;
  ControlInfo control(int index) const;
  ParameterInfo parameter(int index) const;

  // This rig with the clips of another added, or put in place of its own of the same names. Tracks
  // bind by name, and move bones from this rig's own rest pose. Those that find no namesake are
  // left out, and listed in `unmatched`.
  Rig with_clips_of(const Rig& other, std::vector<std::string>* unmatched = nullptr) const;

  // For Pliant's own use; the type is private.
  const RigData& data() const { return *data_; }

 private:
  friend struct RigData;

  explicit Rig(std::shared_ptr<const RigData> data) : data_(std::move(data)) {}

  std::shared_ptr<const RigData> data_;
};

}  // namespace pliant
