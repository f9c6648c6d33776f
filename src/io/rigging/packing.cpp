#include "io/rigging/packing.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace pliant::rigging {
namespace {

struct Packer {
  std::string bytes;

  template <typename Plain>
  void put(const Plain& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }

  // The page and the program share a cache, and their std::size_t differ.
  void put_count(std::uint64_t count) { put(count); }

  void put_text(const std::string& text) {
    put_count(text.size());
    bytes += text;
  }

  void put_lines(const std::vector<std::string>& lines) {
    put_count(lines.size());
    for (const std::string& line : lines) {
      put_text(line);
    }
  }

  // The values of `value_at(0)` and on, as a length and a value for each run of equal ones.
  void put_runs(std::size_t count, const auto& value_at) {
    for (std::size_t start = 0, end = 0; start < count; start = end) {
      while (end < count && value_at(end) == value_at(start)) {
        ++end;
      }
      put(static_cast<std::uint32_t>(end - start));
      put(value_at(start));
    }
  }
};

void require_sound_cache(bool is_sound) {
  if (!is_sound) {
    throw Error("the cache is from another build of Pliant", "delete the folder .cache");
  }
}

struct Unpacker {
  std::string_view bytes;

  std::string_view take_bytes(std::size_t count) {
    require_sound_cache(count <= bytes.size());
    const std::string_view taken = bytes.substr(0, count);
    bytes.remove_prefix(count);
    return taken;
  }

  template <typename Plain>
  Plain take() {
    Plain value = {};
    take_bytes(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  }

  std::size_t take_count() { return static_cast<std::size_t>(take<std::uint64_t>()); }

  std::string take_text() { return std::string(take_bytes(take_count())); }

  std::vector<std::string> take_lines() {
    std::vector<std::string> lines;
    for (auto left = take_count(); left > 0; --left) {
      lines.push_back(take_text());
    }
    return lines;
  }

  template <typename Value>
  void take_runs(std::size_t count, const auto& set) {
    for (std::size_t i = 0; i < count;) {
      const std::size_t end = i + std::min<std::size_t>(take<std::uint32_t>(), count - i);
      for (const auto value = take<Value>(); i < end; ++i) {
        set(i, value);
      }
    }
  }
};

std::uint32_t bits_of(Rgba pixel) { return std::bit_cast<std::uint32_t>(pixel); }

}  // namespace

std::string pack_figure(const Isolated& isolated, const Image& picture) {
  Packer packer;
  packer.put_lines(isolated.notices);
  packer.put_runs(picture.values.size(), [&](std::size_t i) {
    return bits_of(isolated.figure.values[i]) ^ bits_of(picture.values[i]);
  });
  return packer.bytes;
}

Isolated unpack_figure(std::string_view bytes, Image picture) {
  Unpacker unpacker = {bytes};
  std::vector<std::string> notices = unpacker.take_lines();
  unpacker.take_runs<std::uint32_t>(picture.values.size(), [&](std::size_t i, std::uint32_t bits) {
    picture.values[i] = std::bit_cast<Rgba>(bits_of(picture.values[i]) ^ bits);
  });
  return {std::move(picture), std::move(notices)};
}

std::string pack_sight(const Plan& sight) {
  Packer packer;
  packer.put_count(sight.landmarks.size());
  for (const auto& [name, landmark] : sight.landmarks) {
    packer.put_text(name);
    packer.put(landmark.at);
    packer.put(landmark.confidence);
    packer.put(landmark.is_hidden);
    packer.put(landmark.is_shut);
  }
  const Plane<Shown>& pixels = sight.parts.pixels;
  packer.put(sight.parts.confidence);
  packer.put(pixels.width);
  packer.put(pixels.height);
  packer.put_runs(pixels.values.size(), [&](std::size_t i) { return pixels.values[i]; });
  return packer.bytes;
}

Plan unpack_sight(std::string_view bytes, const Image& figure) {
  // The network's view is wider than the picture, but not by this much.
  const float reach = 4.0F * static_cast<float>(std::max(figure.width, figure.height));
  Unpacker unpacker = {bytes};
  Plan sight;
  for (auto left = unpacker.take_count(); left > 0; --left) {
    Landmark& landmark = sight.landmarks[unpacker.take_text()];
    landmark.at = unpacker.take<Vec2>();
    landmark.confidence = unpacker.take<float>();
    landmark.is_hidden = unpacker.take<std::uint8_t>() != 0;
    landmark.is_shut = unpacker.take<std::uint8_t>() != 0;
    require_sound_cache(std::abs(landmark.at.x) <= reach && std::abs(landmark.at.y) <= reach);
  }
  sight.parts.confidence = unpacker.take<PerShown>();
  const auto width = unpacker.take<int>();
  const auto height = unpacker.take<int>();
  require_sound_cache(width == figure.width && height == figure.height);
  Plane<Shown>& pixels = sight.parts.pixels = Plane<Shown>(width, height);
  unpacker.take_runs<Shown>(pixels.values.size(), [&](std::size_t i, Shown part) {
    require_sound_cache(static_cast<std::size_t>(part) < shown_count);
    pixels.values[i] = part;
  });
  return sight;
}

std::string pack_outcome(const RigOutcome& outcome) {
  Packer packer;
  packer.put_text(outcome.summary);
  packer.put_lines(outcome.notes);
  packer.put_lines(outcome.warnings);
  return packer.bytes;
}

RigOutcome unpack_outcome(std::string_view bytes) {
  Unpacker unpacker = {bytes};
  return {unpacker.take_text(), unpacker.take_lines(), unpacker.take_lines()};
}

}  // namespace pliant::rigging
