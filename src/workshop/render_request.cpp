#include "workshop/render_request.hpp"

#include <algorithm>
#include <array>

#include "character/color_text.hpp"
#include "formats/json_values.hpp"
#include "io/picture.hpp"
#include "io/source.hpp"
#include "workshop/jobs.hpp"

namespace pliant::workshop {
namespace {

// Pages that go to no GPU need never be scaled down.
constexpr BakeOptions for_drawing = {max_picture_side};

std::optional<float> given_positive(JsonReader fields, std::string_view key) {
  const std::optional<JsonReader> field = given(fields, key);
  if (field && field->number() <= 0) {
    throw field->error("is not above 0", "give a larger number");
  }
  return field ? std::optional(field->number()) : std::nullopt;
}

std::optional<double> given_seconds(JsonReader fields, std::string_view key) {
  constexpr float longest = 3600;  // it is stepped through frame by frame
  const std::optional<JsonReader> field = given(fields, key);
  return field ? std::optional<double>(std::clamp(field->number(), 0.0F, longest)) : std::nullopt;
}

float pixels_or_zero(JsonReader fields, std::string_view key) {
  return std::clamp<float>(number_or(fields, key), 0, max_picture_side);
}

Rgba color_or(JsonReader fields, std::string_view key, Rgba usual) {
  const std::optional<JsonReader> field = given(fields, key);
  const std::optional<Rgba> color = field ? parse_color(field->text()) : usual;
  if (!color) {
    throw fields.at(key).error("is no colour", "use " + color_forms());
  }
  return *color;
}

int index_named(const Rig& rig, Kind kind, JsonReader name) {
  const int index = rig.find(kind, name.text());
  if (index < 0) {
    throw name.error("is not one of the character's", "choose another");
  }
  return index;
}

Subject subject_of(const Baked& baked, JsonReader fields) {
  Subject subject = {.pages = baked.pages, .time = given_seconds(fields, "time")};
  if (const std::optional<JsonReader> clip = given(fields, "clip")) {
    subject.clip = index_named(baked.rig, Kind::clip, *clip);
  }
  subject.make_actor = [&baked, fields] {
    Actor actor(baked.rig);
    actor.set_alive(flag_or(fields, "alive"));
    for (const JsonReader name : items_of(fields, "outfits")) {
      actor.set_outfit(index_named(baked.rig, Kind::outfit, name), true);
    }
    for (const JsonReader name : items_of(fields, "props")) {
      actor.set_prop(index_named(baked.rig, Kind::prop, name), true);
    }
    for (const JsonReader name : items_of(fields, "expressions")) {
      actor.set_expression(index_named(baked.rig, Kind::expression, name), true);
    }
    if (given(fields, "outline")) {
      actor.set_outline(
          {pixels_or_zero(fields, "outline"), color_or(fields, "outlineColor", Outline().color)});
    }
    return actor;
  };
  return subject;
}

RenderOptions render_options(JsonReader fields) {
  RenderOptions options = {.scale = given_positive(fields, "scale"),
                           .width = static_cast<int>(pixels_or_zero(fields, "width")),
                           .height = static_cast<int>(pixels_or_zero(fields, "height")),
                           .flip = flag_or(fields, "flip"),
                           .background = color_or(fields, "background", {}),
                           .start = given_seconds(fields, "start").value_or(0),
                           .duration = given_seconds(fields, "duration"),
                           .progress = report_progress};
  options.fps = given_positive(fields, "fps").value_or(options.fps);
  if (const std::optional<JsonReader> crop = given(fields, "crop")) {
    constexpr auto names = std::to_array<std::string_view>({"face", "figure"});
    options.crop = crop->choice(names) == 0 ? CropTo::face : CropTo::figure;
  }
  return options;
}

}  // namespace

Shoot::Shoot(const Character& character, JsonReader fields)
    : baked_(bake(character, for_drawing)),
      subject_(subject_of(baked_, fields)),
      options_(render_options(fields)) {
  if (const std::optional<JsonReader> path = given(fields, "backdrop")) {
    subject_.backdrop = &backdrop_.emplace(load_baked(path_from_text(path->text()), for_drawing));
  }
}

}  // namespace pliant::workshop
