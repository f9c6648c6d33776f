// Directing the preview, and reading what it shows.
#include "character/json/sections.hpp"
#include "character/names.hpp"
#include "edit/arguments.hpp"
#include "edit/general/bone_drag.hpp"
#include "edit/posed.hpp"
#include "edit/scene/staged.hpp"

namespace pliant::edit {
namespace {

Json box_json(const Bounds& bounds) {
  if (bounds.empty()) {
    return {};
  }
  return JsonObject{{"left", bounds.min.x},
                    {"top", bounds.min.y},
                    {"right", bounds.max.x},
                    {"bottom", bounds.max.y}};
}

Json answer_show(Question& question) {
  question.preview.show(question.character, view_from_json(question.arguments));
  return {};
}

Json answer_seek(Question& question) {
  question.preview.seek(question.arguments.at("time").number());
  return {};
}

Json answer_step(Question& question) {
  Preview& preview = question.preview;
  preview.step(question.arguments.at("seconds").number());
  JsonArray events;
  for (const Event& event : preview.actor().events()) {
    if (event.kind != EventKind::finished) {
      const std::string_view sound =
          event.sound < 0 ? "" : preview.actor().rig().name(Kind::sound, event.sound);
      events.emplace_back(JsonObject{{"name", event.name},
                                     {"sound", sound},
                                     {"volume", event.volume},
                                     {"ambient", event.kind == EventKind::ambient}});
    }
  }
  return JsonObject{
      {"time", preview.time()}, {"finished", preview.has_finished()}, {"events", events}};
}

Json answer_ghost(Question& question) {
  question.preview.ghost(question.arguments.at("time").number(),
                         question.arguments.at("opacity").number());
  return {};
}

// Null past the last one.
Json answer_page(Question& question) {
  const std::vector<Image>& pages = question.preview.atlas().pages;
  const auto index = static_cast<std::size_t>(question.arguments.at("index").integer(0, 1 << 16));
  if (index >= pages.size()) {
    return {};
  }
  send_values(question, std::span(pages[index].values));
  return JsonObject{{"width", pages[index].width}, {"height", pages[index].height}};
}

Json answer_bones(Question& question) {
  JsonArray bones;
  for (const Bone& bone : question.character.bones) {
    const Affine world = question.preview.bone_world(bone.id);
    const int index = question.preview.index(Kind::bone, bone.id);
    bones.emplace_back(JsonObject{{"id", bone.id},
                                  {"parent", bone.parent},
                                  {"head", world.origin},
                                  {"tip", world * question.preview.actor().rig().bone(index).tip},
                                  {"matrix", matrix_json(world)}});
  }
  return bones;
}

// Of a part, a prop, or else all that is visible.
Json answer_bounds(Question& question) {
  const Actor& actor = question.preview.actor();
  const int part = question.preview.index(Kind::part, text_or(question.arguments, "part"));
  const int prop = question.preview.index(Kind::prop, text_or(question.arguments, "prop"));
  if (question.arguments.members().empty()) {
    return box_json(actor.bounds());
  }
  Bounds bounds;
  for (int i = 0; i < actor.visible_part_count(); ++i) {
    const PartView view = actor.visible_part(i);
    if (view.prop < 0 ? view.part == part : view.prop == prop) {
      std::ranges::for_each(view.vertices, [&](Vec2 vertex) { bounds.include(vertex); });
    }
  }
  return box_json(bounds);
}

Json answer_pick(Question& question) {
  const auto [part, prop, visible_part] =
      pick(question.character, question.preview, question.arguments.at("at").point());
  if (question.scene != nullptr && !prop.empty()) {
    const ShownScene shown = {*question.scene, question.character, question.preview};
    return JsonObject{{"part", part}, {"prop", item_of_visible_part(shown, visible_part)}};
  }
  return JsonObject{{"part", part}, {"prop", prop}};
}

Json answer_shown_mesh(Question& question) {
  const Mesh* mesh =
      shown_mesh(question.character, question.preview, question.arguments.at("part").text());
  return mesh == nullptr ? Json() : Json(mesh - question.character.meshes.data());
}

Json answer_value(Question& question) {
  const auto property =
      static_cast<Property>(question.arguments.at("property").choice(property_names));
  const std::optional<Kind> owner = owner_of(property);
  const int index =
      owner ? question.preview.index(*owner, question.arguments.at("target").text()) : 0;
  return question.preview.actor().value(property, index);
}

Json answer_drag_bone(Question& question) {
  constexpr auto tool_names = std::to_array<std::string_view>({"rotate", "move", "scale"});
  const JsonReader arguments = question.arguments;
  Pose pose = pose_from_json(arguments.at("pose"));
  drag_bone(
      question.character, question.preview,
      {arguments.at("bone").text(), static_cast<DragTool>(arguments.at("tool").choice(tool_names)),
       arguments.at("from").point(), arguments.at("to").point()},
      pose);
  return pose_to_json(pose);
}

}  // namespace

Commands view_commands() {
  return {.queries = {{"show", answer_show, false},
                      {"seek", answer_seek, false},
                      {"step", answer_step},
                      {"ghost", answer_ghost},
                      {"page", answer_page},
                      {"bones", answer_bones},
                      {"bounds", answer_bounds},
                      {"pick", answer_pick},
                      {"shown_mesh", answer_shown_mesh},
                      {"value", answer_value},
                      {"drag_bone", answer_drag_bone}}};
}

}  // namespace pliant::edit
