// Where each moving number lies in a frame's one array of floats, and how it blends.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>

#include <pliant/channel.hpp>
#include <pliant/math.hpp>

namespace pliant {

// The channels of one thing, in the order of Property.

struct PartValues {
  float red = 1;
  float green = 1;
  float blue = 1;
  float opacity = 1;
  float dark_red = 0;
  float dark_green = 0;
  float dark_blue = 0;
  float depth = 0;
  float variant = -1;  // among the part's own; none if negative
};

struct ConstraintValues {
  float mix = 1;
  float mix_rotation = 1;
  float mix_x = 1;
  float mix_y = 1;
  float mix_scale_x = 1;
  float mix_scale_y = 1;
  float mix_shear = 1;
  float softness = 0;
  float bend = 1;
  float position = 0;
  float spacing = 0;
  float stretch = 0;
  float compress = 0;
};

// Of an outfit's or a prop's channel: no clip or pose has a say.
inline constexpr float as_dressed = -1;

struct PropValues {
  float attached = as_dressed;
  float clip = as_dressed;
  float pose = as_dressed;
};

struct CharacterValues {
  float flip_x = 0;
  float flip_y = 0;
  float strength = 1;
};

template <typename Values>
inline constexpr std::uint32_t channels_in = sizeof(Values) / sizeof(float);

// The properties of one kind of thing.
struct ChannelFamily {
  std::optional<Kind> owner;  // none for the character itself
  Property first = Property::x;
  std::uint32_t width = 1;
};

// In the order of Property, and of the channels. The bones come first, and after their positions
// each of their properties is a row, so that one vector holds it for many bones.
inline constexpr std::array<ChannelFamily, 14> channel_families = {{
    {Kind::bone, Property::x, 2},
    {Kind::bone, Property::rotation},
    {Kind::bone, Property::scale_x},
    {Kind::bone, Property::scale_y},
    {Kind::bone, Property::shear_x},
    {Kind::bone, Property::shear_y},
    {Kind::bone, Property::inherit},
    {Kind::part, Property::red, channels_in<PartValues>},
    {Kind::deform, Property::weight},
    {Kind::control, Property::value},
    {Kind::constraint, Property::mix, channels_in<ConstraintValues>},
    {Kind::outfit, Property::worn},
    {Kind::prop, Property::attached, channels_in<PropValues>},
    {std::nullopt, Property::flip_x, channels_in<CharacterValues>},
}};

constexpr std::size_t family_of(Property property) {
  std::size_t family = channel_families.size() - 1;
  while (property < channel_families[family].first) {
    --family;
  }
  return family;
}

constexpr std::optional<Kind> owner_of(Property property) {
  return channel_families[family_of(property)].owner;
}

static_assert(std::ranges::all_of(channel_families, [](const ChannelFamily& family) {
  const auto next = static_cast<Property>(static_cast<std::uint32_t>(family.first) + family.width);
  return family.owner ? channel_families[family_of(next)].first == next : next > Property::strength;
}));

// A channel as a property of a thing.
struct ChannelAddress {
  Property property = Property::x;
  std::uint32_t index = 0;
};

struct ChannelLayout {
  // Where each family starts, and last where they all end.
  std::array<std::uint32_t, channel_families.size() + 1> starts = {};

  // `count` gives the number of things of a kind.
  static constexpr ChannelLayout of(auto count) {
    ChannelLayout layout;
    for (std::size_t i = 0; i < channel_families.size(); ++i) {
      const auto& [owner, first, width] = channel_families[i];
      layout.starts[i + 1] = layout.starts[i] + (owner ? count(*owner) : 1) * width;
    }
    return layout;
  }

  constexpr std::uint32_t size() const { return starts.back(); }

  constexpr std::uint32_t channel(Property property, std::uint32_t index = 0) const {
    const std::size_t family = family_of(property);
    return starts[family] + index * channel_families[family].width +
           static_cast<std::uint32_t>(property) -
           static_cast<std::uint32_t>(channel_families[family].first);
  }

  // The same for a property that the compiler knows, which spares the search for its family.
  template <Property Known>
  constexpr std::uint32_t channel(std::uint32_t index = 0) const {
    constexpr std::size_t family = family_of(Known);
    constexpr ChannelFamily row = channel_families[family];
    return starts[family] + index * row.width + static_cast<std::uint32_t>(Known) -
           static_cast<std::uint32_t>(row.first);
  }

  constexpr ChannelAddress address(std::uint32_t channel) const {
    const std::size_t family = std::ranges::upper_bound(starts, channel) - starts.begin() - 1;
    const auto& [owner, first, width] = channel_families[family];
    const std::uint32_t offset = channel - starts[family];
    return {static_cast<Property>(static_cast<std::uint32_t>(first) + offset % width),
            offset / width};
  }

  constexpr std::uint32_t part(std::uint32_t index) const { return channel<Property::red>(index); }
  constexpr std::uint32_t control(std::uint32_t index) const {
    return channel<Property::value>(index);
  }

  // How many channels the bones have together.
  constexpr std::uint32_t of_bones() const { return part(0); }

  constexpr Transform read_bone(std::span<const float> channels, std::uint32_t bone) const {
    return {channels[channel<Property::x>(bone)],        channels[channel<Property::y>(bone)],
            channels[channel<Property::rotation>(bone)], channels[channel<Property::scale_x>(bone)],
            channels[channel<Property::scale_y>(bone)],  channels[channel<Property::shear_x>(bone)],
            channels[channel<Property::shear_y>(bone)]};
  }

  constexpr void write_bone(std::span<float> channels, std::uint32_t bone,
                            const Transform& local) const {
    channels[channel<Property::x>(bone)] = local.x;
    channels[channel<Property::y>(bone)] = local.y;
    channels[channel<Property::rotation>(bone)] = local.rotation;
    channels[channel<Property::scale_x>(bone)] = local.scale_x;
    channels[channel<Property::scale_y>(bone)] = local.scale_y;
    channels[channel<Property::shear_x>(bone)] = local.shear_x;
    channels[channel<Property::shear_y>(bone)] = local.shear_y;
  }
};

enum class Blending : std::uint8_t {
  linear,
  factor,  // a delta multiplies it
  choice,  // has no values between
};

constexpr Blending blending_of(Property property) {
  switch (property) {
    case Property::scale_x:
    case Property::scale_y:
    case Property::red:
    case Property::green:
    case Property::blue:
    case Property::opacity:
      return Blending::factor;
    case Property::inherit:
    case Property::depth:
    case Property::variant:
    case Property::bend:
    case Property::stretch:
    case Property::compress:
    case Property::worn:
    case Property::attached:
    case Property::clip:
    case Property::pose:
    case Property::flip_x:
    case Property::flip_y:
      return Blending::choice;
    default:
      return Blending::linear;
  }
}

// PartValues or the like, from the channels that start at `first`.
template <typename Values>
Values read_channels(std::span<const float> channels, std::uint32_t first) {
  std::array<float, channels_in<Values>> floats = {};
  std::copy_n(&channels[first], floats.size(), floats.begin());
  return std::bit_cast<Values>(floats);
}

template <typename Values>
std::array<float, channels_in<Values>> as_channels(const Values& values) {
  return std::bit_cast<std::array<float, channels_in<Values>>>(values);
}

// Unlike std::clamp, this turns NaN into `low`, so the result is safe to make an integer.
constexpr float confine(float value, float low, float high) {
  return std::min(high, std::max(low, value));
}

// A choice channel's value as an index among `count`, or -1.
constexpr int chosen(float value, std::size_t count) {
  const auto index = static_cast<int>(confine(value, -1, static_cast<float>(count)));
  return index < static_cast<int>(count) ? index : -1;
}

}  // namespace pliant
