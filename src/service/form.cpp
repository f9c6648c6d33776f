#include "service/form.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <regex>

#include "character/color_text.hpp"
#include "character/text.hpp"
#include "io/picture.hpp"
#include "service/problem.hpp"
#include "system/files.hpp"

namespace pliant::service {
namespace {

constexpr Field own(Field field) {
  field.is_option = false;
  return field;
}

constexpr Field text_field(std::string_view name, std::string_view meaning,
                           std::string_view pattern, std::string_view example) {
  return {.name = name, .meaning = meaning, .pattern = pattern, .example = example};
}

constexpr Field names_field(std::string_view name, std::string_view meaning) {
  return {.name = name, .meaning = meaning, .repeats = true};
}

constexpr Field number_field(std::string_view name, std::string_view meaning, double least,
                             double most, FieldKind kind = FieldKind::number) {
  return {.name = name, .kind = kind, .meaning = meaning, .least = least, .most = most};
}

constexpr double an_hour = 3600;

constexpr auto field_table = std::to_array<Field>({
    own({"source", FieldKind::file,
         "A picture or a layered file, which gets rigged; a .pliant file; or a ZIP file of a "
         "character, a scene or another tool's rig"}),
    own({.name = "entry", .meaning = "Which file or folder of a ZIP file to draw"}),
    own({.name = "format", .meaning = "What to make. `frames` and `sheet` are ZIP files."}),
    own(text_field("name", "Of the result and a sheet's files; by default the source's",
                   R"(^[^\x00-\x1f\x7f/\\.][^\x00-\x1f\x7f/\\]*$)", "hero")),
    {.name = "clip", .meaning = "The clip to play"},
    number_field("time", "The one moment of the clip to show, in seconds", 0, an_hour),
    number_field("start", "Where in the clip to start, in seconds", 0, an_hour),
    number_field("duration", "How long the result plays, in seconds", 0, an_hour),
    number_field("fps", "Frames a second", 0, 1000),
    {.name = "set",
     .meaning = "Controls or parameters to hold, each as NAME=VALUE",
     .pattern = R"(^[^\x00-\x1f\x7f]+=[-+.0-9eE]+$)",
     .example = "head_roll=-7.5",
     .repeats = true},
    names_field("pose", "Named poses to strike"),
    names_field("outfit", "Outfits to put on"),
    names_field("prop", "Props to attach"),
    names_field("expression", "Expressions to show"),
    {"motion", FieldKind::file, "A motion file, or a character whose clips to borrow"},
    {"no-springs", FieldKind::flag, "Keeps hair and cloth in their animated pose"},
    {"alive", FieldKind::flag, "Adds blinks, breath, glances and sway"},
    number_field("scale", "Size, as a multiple of the art's", 0, max_picture_side),
    text_field("size", "Of the frame in pixels: WxH, or W or xH to keep the shape",
               "^([0-9]+(x[0-9]*)?|x[0-9]+)$", "512x512"),
    text_field("crop", "What to frame: face, figure, or X,Y,W,H in the art's pixels",
               "^(face|figure|[-+]?[0-9]+(,[-+]?[0-9]+){3})$", "face"),
    {"flip", FieldKind::flag, "Mirrors the character"},
    number_field("opacity", "Of the character as one picture", 0, 1),
    text_field("outline", "A line around the silhouette, as WIDTH or WIDTH,COLOUR",
               "^[+.0-9eE]+(,#?[0-9A-Za-z]+)?$", "6,white"),
    text_field("background", "A colour: #rgb, #rrggbb, #rrggbbaa or a name", "^#?[0-9A-Za-z]+$",
               "#fdf6ec"),
    own({"background-file", FieldKind::file,
         "A picture, a .pliant file or a zipped scene, in place of a colour"}),
    {"voice", FieldKind::file, "A sound for the character to speak"},
    {"mute", FieldKind::flag, "Leaves a video without sound"},
    number_field("quality", "Of WebP and video. At 100, WebP is lossless.", 1, 100,
                 FieldKind::whole_number),
    {"grid", FieldKind::flag, "Lays a sheet out in equal cells"},
    number_field("page-size", "The longest side of a sheet's page, in pixels", 16, max_picture_side,
                 FieldKind::whole_number),
});

// The first is the default.
constexpr auto format_table = std::to_array<Format>({
    {"gif", "image/gif", ".gif", ".gif"},
    {"png", "image/png", ".png", ".png"},
    {"webp", "image/webp", ".webp", ".webp"},
    {"webm", "video/webm", ".webm", ".webm", true},
    {"mp4", "video/mp4", ".mp4", ".mp4", true},
    {"frames", "application/zip", ".zip", "_%04d.png"},
    {"sheet", "application/zip", ".zip", ".json"},
});

template <typename Row>
const Row& row_named(std::span<const Row> table, std::string_view name, const std::string& kind) {
  const auto found = std::ranges::find(table, name, &Row::name);
  if (found != table.end()) {
    return *found;
  }
  std::vector<std::string_view> names(table.size());
  std::ranges::transform(table, names.begin(), &Row::name);
  throw Problem(Status::bad_request, "there is no " + kind + " " + in_quotes(name),
                suggest_name(name, names));
}

bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

// What to give in its place, or nothing if it will do.
std::string remedy_for_number(const Field& field, std::string_view value) {
  const bool must_be_whole = field.kind == FieldKind::whole_number;
  const std::optional<double> number = parse_number(value.substr(value.starts_with('+') ? 1 : 0));
  if (number && *number >= field.least && *number <= field.most &&
      (!must_be_whole || *number == std::floor(*number))) {
    return {};
  }
  return std::format("give a {}number from {} to {}", must_be_whole ? "whole " : "", field.least,
                     field.most);
}

std::string remedy_for(const Field& field, const std::string& value) {
  const std::size_t length = std::ranges::count_if(value, starts_character);
  if (!is_utf8(value) || length > longest_value) {
    return std::format("give at most {} characters of UTF-8", longest_value);
  }
  if (field.kind == FieldKind::flag) {
    return value == "true" || value == "false" ? "" : "give true or false";
  }
  if (field.kind == FieldKind::number || field.kind == FieldKind::whole_number) {
    return remedy_for_number(field, value);
  }
  if (!std::regex_match(value, std::regex(field.pattern.begin(), field.pattern.end()))) {
    return field.example.empty() ? "give a name, or leave the field out"
                                 : "give something like " + std::string(field.example);
  }
  // `pliant render` would take anything else for a path.
  return field.name == "background" && !parse_color(value) ? "give " + color_forms() : "";
}

}  // namespace

std::span<const Field> form_fields() { return field_table; }

std::span<const Format> result_formats() { return format_table; }

std::string value_in(const Form& form, std::string_view name) {
  const auto found = form.find(name);
  return found == form.end() ? "" : found->second;
}

const Field& field_named(std::string_view name) { return row_named(form_fields(), name, "field"); }

void add_value(Form& form, const Field& field, const std::string& value) {
  const std::string name(field.name);
  if (!field.repeats && form.contains(name)) {
    throw Problem(Status::bad_request, "the field " + name + " is given twice", "give it once");
  }
  if (form.size() == most_values) {
    throw Problem(Status::bad_request, std::format("the form has over {} values", most_values),
                  "give fewer");
  }
  if (const std::string remedy = remedy_for(field, value); !remedy.empty()) {
    throw Problem(Status::bad_request, name + " can't be " + in_quotes(value), remedy);
  }
  if (name == "format") {
    row_named(result_formats(), value, name);
  }
  form.emplace(name, value);
}

void require_complete(const Form& form) {
  if (!form.contains("source")) {
    throw Problem(Status::bad_request, "the form has no source",
                  "add a picture, a .pliant file or a zipped character as the field source");
  }
  if (form.contains("background") && form.contains("background-file")) {
    throw Problem(Status::failed, "the form has both background and background-file",
                  "give one of them");
  }
}

std::string safe_file_name(std::string_view name, std::string_view otherwise) {
  constexpr std::size_t longest = 200;  // in bytes
  std::string safe(name.substr(name.find_last_of("/\\") + 1));
  const auto is_control = [](unsigned char letter) { return letter < ' ' || letter == '\x7F'; };
  std::ranges::replace_if(safe, is_control, '_');
  safe.erase(0, safe.find_first_not_of('.'));
  const bool is_fit = !safe.empty() && safe.size() <= longest && is_utf8(safe);
  return is_fit && !is_reserved_name(safe) ? safe : std::string(otherwise);
}

const Format& format_in(const Form& form) {
  return form.contains("format") ? row_named(result_formats(), value_in(form, "format"), "format")
                                 : format_table.front();
}

std::string name_in(const Form& form) {
  const std::string source = value_in(form, "source");
  const std::string stem = source.substr(0, source.rfind('.'));
  return safe_file_name(form.contains("name") ? value_in(form, "name") : stem, "result");
}

std::vector<std::string> render_options(const Form& form,
                                        const std::map<std::string, std::string>& paths) {
  std::vector<std::string> options;
  for (const auto& [name, value] : form) {
    const Field& field = field_named(name);
    if (name == "background-file") {
      options.push_back("--background=" + paths.at(name));
    } else if (!field.is_option || (field.kind == FieldKind::flag && value == "false")) {
      continue;
    } else if (field.kind == FieldKind::flag) {
      options.push_back("--" + name);
    } else {
      const bool is_file = field.kind == FieldKind::file;
      options.push_back(std::format("--{}={}", name, is_file ? paths.at(name) : value));
    }
  }
  return options;
}

}  // namespace pliant::service
