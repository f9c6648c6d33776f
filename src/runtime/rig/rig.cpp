#include <pliant/rig.hpp>

#include <utility>

#include "runtime/rig_data.hpp"

namespace pliant {
namespace {

Range name_at(const RigData& rig, Kind kind, std::uint32_t index) {
  return visit_kind(rig, kind, [index](auto table) { return table[index].name; });
}

}  // namespace

int RigData::find(Kind kind, std::string_view wanted) const {
  for (std::uint32_t i = 0; i < count(kind); ++i) {
    if (name(name_at(*this, kind, i)) == wanted) {
      return static_cast<int>(i);
    }
  }
  return -1;
}

int RigData::find_variant(std::uint32_t part, std::string_view wanted) const {
  const std::span<const VariantRow> own = rows(variants, parts[part].variants);
  const auto found =
      std::ranges::find(own, wanted, [this](const VariantRow& row) { return name(row.name); });
  return found == own.end() ? -1 : static_cast<int>(found - own.begin());
}

int Rig::count(Kind kind) const { return static_cast<int>(data_->count(kind)); }

std::string_view Rig::name(Kind kind, int index) const {
  return data_->name(name_at(*data_, kind, index));
}

int Rig::find(Kind kind, std::string_view name) const { return data_->find(kind, name); }

Rect Rig::canvas() const { return data_->canvas; }

int Rig::page_count() const { return static_cast<int>(data_->pages.size()); }

PageInfo Rig::page(int index) const {
  const PageRow& row = data_->pages[index];
  return {static_cast<int>(row.width), static_cast<int>(row.height),
          rows(data_->page_bytes, row.encoded)};
}

std::span<const std::byte> Rig::sound(int index) const {
  return rows(data_->sound_bytes, data_->sounds[index].file);
}

BoneInfo Rig::bone(int index) const {
  const BoneRow& row = data_->bones[index];
  return {data_->name(row.name), row.parent, data_->layout.read_bone(data_->rest_values, index),
          row.tip};
}

ClipInfo Rig::clip(int index) const {
  const ClipRow& row = data_->clips[index];
  return {data_->name(row.name), row.duration, row.loop};
}

ControlInfo Rig::control(int index) const {
  const ControlRow& row = data_->controls[index];
  const float rest = data_->rest_values[data_->layout.control(index)];
  return {data_->name(row.name), row.min, row.max, rest};
}

ParameterInfo Rig::parameter(int index) const {
  const ParameterRow& row = data_->parameters[index];
  ParameterInfo info = {data_->name(row.name), row.type, row.value, row.value, row.value};
  const auto include = [&](float value) {
    info.min = std::min(info.min, value);
    info.max = std::max(info.max, value);
  };
  for (const ClipRow& blend : data_->clips) {
    for (const BlendPointRow& point : rows(data_->blend_points, blend.points)) {
      include(blend.x_parameter == index ? point.at.x : row.value);
      include(blend.y_parameter == index ? point.at.y : row.value);
    }
  }
  for (const auto& [parameter, test, value] : data_->conditions) {
    // A slider must be able to pass a threshold, and not only reach it.
    const float margin = value != 0 ? std::abs(value) / 2 : 1;
    if (std::cmp_equal(parameter, index) && test >= Comparison::above) {
      include(value);
      include(test == Comparison::above && value >= info.max ? value + margin : value);
      include(test == Comparison::below && value <= info.min ? value - margin : value);
    }
  }
  if (info.min == info.max) {
    include(0);
    include(1);
  }
  return info;
}

}  // namespace pliant
