#include "inspect/summary.hpp"

namespace pliant {
namespace {

auto listed(int count, const auto& item) {
  std::vector<decltype(item(0))> items;
  items.reserve(count);
  for (int i = 0; i < count; ++i) {
    items.push_back(item(i));
  }
  return items;
}

}  // namespace

std::vector<std::string_view> names_in(const Rig& rig, Kind kind) {
  return listed(rig.count(kind), [&](int i) { return rig.name(kind, i); });
}

std::vector<ClipInfo> clips_of(const Rig& rig) {
  return listed(rig.count(Kind::clip), [&](int i) { return rig.clip(i); });
}

std::vector<ControlInfo> controls_of(const Rig& rig) {
  return listed(rig.count(Kind::control), [&](int i) { return rig.control(i); });
}

std::vector<PageInfo> pages_of(const Rig& rig) {
  return listed(rig.page_count(), [&](int i) { return rig.page(i); });
}

}  // namespace pliant
