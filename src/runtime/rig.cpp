#include <pliant/rig.hpp>

#include "runtime/rig_data.hpp"

namespace pliant {
namespace {

template <typename Row>
std::optional<int> find_named(const RigData& rig, std::span<const Row> table,
                              std::string_view name) {
  for (std::size_t i = 0; i < table.size(); ++i) {
    if (rig.name(table[i].name) == name) {
      return static_cast<int>(i);
    }
  }
  return std::nullopt;
}

}  // namespace

Rect Rig::canvas() const { return data_->canvas; }

int Rig::page_count() const { return static_cast<int>(data_->pages.size()); }

PageInfo Rig::page(int index) const {
  const PageRow& row = data_->pages[index];
  return {static_cast<int>(row.width), static_cast<int>(row.height),
          rows(data_->page_bytes, row.encoded)};
}

int Rig::bone_count() const { return static_cast<int>(data_->bones.size()); }

std::string_view Rig::bone_name(int index) const { return data_->name(data_->bones[index].name); }

std::optional<int> Rig::find_bone(std::string_view name) const {
  return find_named(*data_, data_->bones, name);
}

int Rig::part_count() const { return static_cast<int>(data_->parts.size()); }

std::string_view Rig::part_name(int index) const { return data_->name(data_->parts[index].name); }

int Rig::clip_count() const { return static_cast<int>(data_->clips.size()); }

ClipInfo Rig::clip(int index) const {
  const ClipRow& row = data_->clips[index];
  return {data_->name(row.name), row.duration, row.loop};
}

std::optional<int> Rig::find_clip(std::string_view name) const {
  return find_named(*data_, data_->clips, name);
}

int Rig::control_count() const { return static_cast<int>(data_->controls.size()); }

ControlInfo Rig::control(int index) const {
  const ControlRow& row = data_->controls[index];
  const float rest = data_->rest_values[data_->layout().control(index)];
  return {data_->name(row.name), row.min, row.max, rest};
}

std::optional<int> Rig::find_control(std::string_view name) const {
  return find_named(*data_, data_->controls, name);
}

}  // namespace pliant
