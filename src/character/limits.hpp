// How large a thing Pliant takes. docs/safety.md has the table, and what people really bring.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <pliant/error.hpp>
#include <pliant/math.hpp>

namespace pliant {

// Of any picture or canvas, in pixels. A square one takes 1 GiB.
inline constexpr int max_picture_side = 16384;

// Of brackets in a text, and of groups of layers. Both are walked by recursion.
inline constexpr std::size_t max_nesting = 64;

struct Limit {
  std::uint64_t most = 0;
  std::string_view things;
  std::string_view remedy;

  // "has more than 10,000 bones"
  std::string cause() const;

  // Throws Error. Call it before allocating anything for what a file claims.
  void require(std::uint64_t count) const;
};

namespace limits {

// Of each rig.
inline constexpr Limit bones = {10'000, "bones", "remove some, or split it into characters"};
inline constexpr Limit parts = {10'000, "parts", "merge some, or split it into characters"};
inline constexpr Limit nodes = {bones.most + parts.most, "nodes",
                                "save the character as a scene of its own"};

// Of a character together with its props.
inline constexpr Limit vertices = {500'000, "vertices", "use coarser meshes"};
inline constexpr Limit offsets = {5'000'000, "offsets in its deforms",
                                  "key fewer shapes, or use coarser meshes"};
inline constexpr Limit keys = {2'500'000, "keys", "remove or shorten some clips"};

// Of all art or layers, as they are held in memory.
inline constexpr Limit pixels = {1'000'000'000, "pixels in all its art",
                                 "scale the art down, or merge or delete some"};

// A layer is stored at any size up to its canvas's, and loses its empty margins as it is read.
inline constexpr Limit layers = {10'000, "layers", "merge or delete some"};
inline constexpr Limit stored_pixels = {8'000'000'000, "pixels in its layers and their margins",
                                        "scale the picture down, or merge or delete layers"};

// Twice the largest picture stored with no compression. A film named by mistake stops here.
inline constexpr Limit file_bytes = {4'000'000'000, "bytes", "check that it is the right file"};
inline constexpr Limit unpacked_bytes = {file_bytes.most, "bytes when unpacked",
                                         "scale the picture down, or merge or delete layers"};

inline constexpr Limit text_bytes = {128'000'000, "bytes of text",
                                     "remove some clips, or use coarser meshes"};
inline constexpr Limit brackets = {max_nesting, "brackets nested in each other", file_bytes.remedy};
inline constexpr Limit json_values = {20'000'000, "values", text_bytes.remedy};

}  // namespace limits

constexpr std::uint64_t pixel_count(Rect area) {
  return area.empty() ? 0 : static_cast<std::uint64_t>(area.width) * area.height;
}

// A running count, for where a small file can describe any number of large things.
class Tally {
 public:
  explicit Tally(const Limit& limit) : limit_(&limit) {}

  // Throws Error once the sum is past the limit.
  void add(std::uint64_t count) { limit_->require(sum_ += count); }
  void add(Rect area) { add(pixel_count(area)); }

 private:
  const Limit* limit_;
  std::uint64_t sum_ = 0;
};

}  // namespace pliant
