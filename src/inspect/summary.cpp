#include "inspect/summary.hpp"

namespace pliant {
namespace {

template <typename Item>
std::vector<Item> listed(const Rig& rig, int count, Item (Rig::*item)(int) const) {
  std::vector<Item> items;
  items.reserve(count);
  for (int i = 0; i < count; ++i) {
    items.push_back((rig.*item)(i));
  }
  return items;
}

}  // namespace

std::vector<std::string_view> bones_of(const Rig& rig) {
  return listed(rig, rig.bone_count(), &Rig::bone_name);
}

std::vector<std::string_view> parts_of(const Rig& rig) {
  return listed(rig, rig.part_count(), &Rig::part_name);
}

std::vector<ClipInfo> clips_of(const Rig& rig) { return listed(rig, rig.clip_count(), &Rig::clip); }

std::vector<ControlInfo> controls_of(const Rig& rig) {
  return listed(rig, rig.control_count(), &Rig::control);
}

std::vector<PageInfo> pages_of(const Rig& rig) { return listed(rig, rig.page_count(), &Rig::page); }

}  // namespace pliant
