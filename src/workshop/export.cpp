// As `pliant export` and `pliant render`. A single file is the result, and a folder is written.
#include "io/export.hpp"

#include "formats/cutout/cutout.hpp"
#include "formats/godot/godot.hpp"
#include "formats/json_values.hpp"
#include "io/character_folder.hpp"
#include "io/picture.hpp"
#include "io/source.hpp"
#include "publish/page.hpp"
#include "publish/sprite_sheet.hpp"
#include "workshop/bundles.hpp"
#include "workshop/jobs.hpp"
#include "workshop/render_request.hpp"

namespace pliant::workshop {
namespace {

enum class Form { baked, web, png, gif, sheet, character, cutout, godot, renpy, package };
constexpr auto form_names = std::to_array<std::string_view>(
    {"baked", "web", "png", "gif", "sheet", "character", "cutout", "godot", "renpy", "package"});

Bytes single_file(Form form, const Character& character, JsonReader fields,
                  std::vector<std::string>& notes) {
  if (form == Form::png || form == Form::gif) {
    const Shoot order(character, fields);
    notes = order.notices();
    return (form == Form::png ? render_png : render_gif)(order.subject(), order.options());
  }
  const Baked baked = bake(character);
  notes = baked.notices;
  report_progress("Packing the pictures", 0.5F);
  if (form == Form::baked) {
    return encode_baked(baked);
  }
  const std::string page = character_page(fields.at("name").text(), encode_baked(baked));
  const auto bytes = std::as_bytes(std::span(page));
  return {bytes.begin(), bytes.end()};
}

// These two return the notes.

std::vector<std::string> write_sheet(const Character& character, JsonReader fields) {
  const Shoot order(character, fields);
  const std::filesystem::path name = path_from_text(fields.at("name").text()).filename();
  render_sprite_sheet(order.subject(), order.options(), {.is_grid = flag_or(fields, "grid")},
                      path_text(name),
                      [](const std::string& file, std::span<const std::byte> bytes) {
                        write_file(path_from_text(file), bytes, Overwrite::no);
                      });
  return order.notices();
}

std::vector<std::string> write_folder(Form form, const Character& character, JsonReader fields) {
  if (form == Form::sheet) {
    return write_sheet(character, fields);
  }
  if (form == Form::character) {
    save_character_folder(character, ".", Overwrite::no);
    return {};
  }
  require_sound(character);
  const std::string& name = fields.at("name").text();
  const bool is_for_godot_3 = number_or(fields, "godotVersion") == 3;
  const Exported exported =
      form == Form::cutout
          ? write_cutout(character, name)
          : write_godot(character, name, is_for_godot_3 ? GodotVersion::v3 : GodotVersion::v4);
  report_progress("Packing the pictures", 0.5F);
  save_exported(exported, ".", Overwrite::no);
  return exported.notes;
}

}  // namespace

Json export_job(const Request& request, Reply& reply) {
  const JsonReader fields = request.fields();
  const auto form = static_cast<Form>(fields.at("to").choice(form_names));
  report_progress("Preparing the character", 0);
  const Character character = request.character();
  if (form == Form::renpy || form == Form::package) {
    return (form == Form::renpy ? write_game : write_package)(character, fields);
  }
  if (form >= Form::sheet) {
    return JsonObject{{"notes", lines_json(write_folder(form, character, fields))}};
  }
  std::vector<std::string> notes;
  Json file = reply.bytes(single_file(form, character, fields, notes));
  return JsonObject{{"file", std::move(file)}, {"notes", lines_json(notes)}};
}

}  // namespace pliant::workshop
