#include "formats/renpy/game_rig.hpp"

#include <pliant/error.hpp>

#include "character/rig_file.hpp"

namespace pliant::renpy {
namespace {

bool sets_mouth(const RigData& rig, const SettingRow& setting) {
  const int mouth = rig.find(Kind::control, "mouth_open");
  return mouth >= 0 && setting.channel == rig.layout.control(mouth);
}

void add_twin(const RigData& rig, ExpressionRow row, RigDraft& draft) {
  const std::uint32_t first = next_row(draft.settings);
  for (const SettingRow& setting : rows(rig.settings, row.controls)) {
    if (!sets_mouth(rig, setting)) {
      draft.settings.push_back(setting);
    }
  }
  row.controls = rows_since(draft.settings, first);
  row.name = add_name(draft, speaking_twin(rig.name(row.name)));
  draft.expressions.push_back(row);
}

}  // namespace

std::string speaking_twin(std::string_view expression) {
  return std::string(expression) + " (speaking)";
}

std::optional<float> mouth_of_expression(const Rig& rig, int expression) {
  const RigData& data = rig.data();
  for (const SettingRow& setting : rows(data.settings, data.expressions[expression].controls)) {
    if (sets_mouth(data, setting)) {
      return setting.value;
    }
  }
  return std::nullopt;
}

Rig game_rig(const Rig& rig) {
  RigDraft draft = draft_of(rig.data());
  for (int i = 0; i < rig.count(Kind::expression); ++i) {
    if (mouth_of_expression(rig, i)) {
      add_twin(rig.data(), rig.data().expressions[i], draft);
    }
  }
  draft.page_bytes.clear();
  for (PageRow& page : draft.pages) {
    page.encoded = {};
  }
  draft.sound_bytes.clear();
  for (SoundRow& sound : draft.sounds) {
    sound.file = {};
  }
  std::string fault;
  std::optional<Rig> loaded = Rig::load(rig_file(draft), &fault);
  if (!loaded) {
    throw Error(fault);
  }
  return std::move(*loaded);
}

}  // namespace pliant::renpy
