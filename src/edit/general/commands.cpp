// What every mode can do to a document, and ask of it.
#include "character/assets.hpp"
#include "character/check.hpp"
#include "character/diagnose.hpp"
#include "character/json/sections.hpp"
#include "character/lookup.hpp"
#include "character/names.hpp"
#include "character/parcel.hpp"
#include "edit/arguments.hpp"
#include "edit/general/patch.hpp"
#include "edit/general/revised_assets.hpp"
#include "edit/preview.hpp"
#include "edit/references.hpp"
#include "edit/removal.hpp"

namespace pliant::edit {
namespace {

Kind kind_in(JsonReader arguments) {
  return static_cast<Kind>(arguments.at("kind").choice(kind_names));
}

void run_set(Edit& edit) {
  patch(edit, edit.arguments.at("path"),
        [&](Json& object) { merge_members(object, edit.arguments.at("values")); });
}

void run_put(Edit& edit) {
  patch(edit, edit.arguments.at("path"),
        [&](Json& value) { value = edit.arguments.at("value").json(); });
}

void run_insert(Edit& edit) {
  patch(edit, edit.arguments.at("path"), [&](Json& json) {
    JsonArray& list = as_list(json);
    const std::optional<JsonReader> at = edit.arguments.find("index");
    const auto place =
        static_cast<std::ptrdiff_t>(at ? index_of(*at, list.size() + 1) : list.size());
    list.insert(list.begin() + place, edit.arguments.at("item").json());
    edit.result = place;
  });
}

void run_erase(Edit& edit) {
  patch(edit, edit.arguments.at("path"), [&](Json& json) {
    JsonArray& list = as_list(json);
    const std::size_t place = index_of(edit.arguments.at("index"), list.size());
    list.erase(list.begin() + static_cast<std::ptrdiff_t>(place));
  });
}

void run_reorder(Edit& edit) {
  patch(edit, edit.arguments.at("path"), [&](Json& json) {
    JsonArray& list = as_list(json);
    const auto from = static_cast<std::ptrdiff_t>(index_of(edit.arguments.at("from"), list.size()));
    const auto to = static_cast<std::ptrdiff_t>(index_of(edit.arguments.at("to"), list.size()));
    Json item = std::move(list[from]);
    list.erase(list.begin() + from);
    list.insert(list.begin() + to, std::move(item));
  });
}

void run_rename(Edit& edit) {
  change_id(edit.character, kind_in(edit.arguments), edit.arguments.at("id").text(),
            edit.arguments.at("to").text());
}

void run_remove(Edit& edit) {
  remove_thing(edit.character, kind_in(edit.arguments), edit.arguments.at("id").text());
}

Json answer_free_id(Question& question) {
  const Kind kind = kind_in(question.arguments);
  return unused_id(question.character, kind, question.arguments.at("wanted").text());
}

Json answer_document(Question& question) {
  return JsonObject{{"character", summary_json(question.character)},
                    {"scene", question.scene != nullptr ? summary_json(*question.scene) : Json()}};
}

Json answer_parcel(Question& question) {
  const auto pack = [&](const auto& document) {
    if (flag_or(question.arguments, "assets", true)) {
      question.data = parcel_assets(document);
    }
    return parcel_text(document);
  };
  return question.scene != nullptr ? pack(*question.scene) : pack(question.character);
}

Json answer_art(Question& question) {
  const Image& image =
      get_by_id(question.character.art, question.arguments.at("id").text(), "art").image;
  send_values(question, std::span(image.values));
  return JsonObject{{"width", image.width}, {"height", image.height}};
}

Json answer_sound(Question& question) {
  const auto sounds = all_sounds(question.character);
  question.data = get_by_id(sounds, question.arguments.at("id").text(), "sound").asset->file;
  return {};
}

Json answer_findings(Question& question) {
  std::vector<Finding> findings = check(question.character);
  if (!question.preview.is_empty()) {
    std::ranges::move(diagnose(question.character, question.preview.actor().rig()),
                      std::back_inserter(findings));
  }
  JsonArray list;
  for (const auto& [severity, code, subject, cause, remedy] : findings) {
    list.emplace_back(JsonObject{{"severity", severity == Severity::error ? "error" : "warning"},
                                 {"code", code},
                                 {"subject", subject},
                                 {"cause", cause},
                                 {"remedy", remedy}});
  }
  return list;
}

}  // namespace

Commands general_commands() {
  return {{{"set", run_set, Needs::nothing},
           {"put", run_put, Needs::nothing},
           {"insert", run_insert, Needs::nothing},
           {"erase", run_erase, Needs::nothing},
           {"reorder", run_reorder, Needs::nothing},
           {"rename", run_rename, Needs::nothing},
           {"remove", run_remove, Needs::nothing},
           {"take_revised_assets", run_take_revised_assets, Needs::nothing}},
          {{"free_id", answer_free_id, false},
           {"document", answer_document, false},
           {"parcel", answer_parcel, false},
           {"asset_digests", answer_asset_digests, false},
           {"art", answer_art, false},
           {"sound", answer_sound, false},
           {"findings", answer_findings, false}}};
}

}  // namespace pliant::edit
