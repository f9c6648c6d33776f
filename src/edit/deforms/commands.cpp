// The commands of Deforms mode.
#include <array>
#include <cmath>

#include "character/lookup.hpp"
#include "edit/deforms/push.hpp"
#include "edit/deforms/shapes.hpp"
#include "edit/references.hpp"

namespace pliant::edit {
namespace {

enum class DeformBrush { push, smooth, erase };
constexpr auto deform_brush_names = std::to_array<std::string_view>({"push", "smooth", "erase"});

// At less, a push would take an offset out of all proportion.
constexpr float least_pushed_weight = 0.05F;

const std::string& deform_name_in(const Edit& edit) {
  const std::string& id = edit.arguments.at("deform").text();
  if (id.empty()) {
    throw Error("the shape has no name", "give it one");
  }
  return id;
}

const std::string& existing_deform_in(const Edit& edit) {
  const std::string& id = deform_name_in(edit);
  if (!has_id(edit.character, Kind::deform, id)) {
    throw no_such("shape", id);
  }
  return id;
}

// One that the preview doesn't have yet counts as fully shown.
float shown_weight(const Preview& preview, const std::string& id) {
  const int index = preview.index(Kind::deform, id);
  const float weight = index < 0 ? 1 : preview.actor().value(Property::weight, index);
  if (std::abs(weight) < least_pushed_weight) {
    throw Error("the shape " + in_quotes(id) + " hardly shows", "raise its weight first");
  }
  return weight;
}

// It exists only within geometries, so one holds it until it is pushed somewhere.
void run_add_deform(Edit& edit) {
  const std::string id = unused_id(edit.character, Kind::deform, deform_name_in(edit));
  const std::vector<Geometry*> geometries = chosen_geometries(edit);
  if (geometries.empty()) {
    throw Error("there is no mesh to shape", "add a part first");
  }
  ensure_deform(*geometries.back(), id);
  edit.result = id;
}

void run_copy_deform(Edit& edit) {
  const std::string& id = existing_deform_in(edit);
  const std::string copy_id = unused_id(edit.character, Kind::deform, id);
  for (Geometry& geometry : edit.character.geometries) {
    if (const Deform* deform = find_by_id(geometry.deforms, id)) {
      Deform copy = {copy_id, deform->offsets, deform->local};
      geometry.deforms.push_back(std::move(copy));
    }
  }
  edit.result = copy_id;
}

void run_reset_deform(Edit& edit) {
  const std::string& id = existing_deform_in(edit);
  for (Geometry* geometry : chosen_geometries(edit)) {
    if (Deform* deform = find_by_id(geometry->deforms, id)) {
      std::ranges::fill(deform->offsets, Vec2{});
    }
  }
  drop_idle_deform(edit.character, id);
}

void run_mirror_deform(Edit& edit) { mirror_deform(edit.character, existing_deform_in(edit)); }

void run_brush_deform(Edit& edit) {
  const auto brush =
      static_cast<DeformBrush>(edit.arguments.at("brush").choice(deform_brush_names));
  const std::string& id = deform_name_in(edit);
  const BrushStroke stroke = stroke_from(edit.arguments);
  const PosedSkeleton pose(edit.character, edit.preview);
  for (Geometry* geometry : chosen_geometries(edit)) {
    switch (brush) {
      case DeformBrush::push:
        push_deform(*geometry, pose, stroke, id, shown_weight(edit.preview, id));
        break;
      case DeformBrush::smooth:
        smooth_deform(*geometry, pose, stroke, id);
        break;
      case DeformBrush::erase:
        erase_deform(*geometry, pose, stroke, id);
        break;
    }
  }
  drop_idle_deform(edit.character, id);
}

}  // namespace

Commands deform_commands() {
  return {{{"add_deform", run_add_deform},
           {"copy_deform", run_copy_deform},
           {"reset_deform", run_reset_deform},
           {"mirror_deform", run_mirror_deform},
           {"brush_deform", run_brush_deform, Needs::only_geometry}}};
}

}  // namespace pliant::edit
