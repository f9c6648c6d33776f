// What can be asked for. One table of fields serves the checks, the OpenAPI text, the job's command
// line and the client.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pliant::service {

enum class FieldKind { file, text, number, whole_number, flag };

struct Field {
  std::string_view name;
  FieldKind kind = FieldKind::text;
  std::string_view meaning;
  // Of a text: what it must match, and one that does.
  std::string_view pattern = R"(^[^\x00-\x1f\x7f]+$)";
  std::string_view example;
  // Of a number.
  double least = 0;
  double most = 0;
  bool repeats = false;
  bool is_option = true;  // `pliant render` has an option of this name
};

std::span<const Field> form_fields();

inline constexpr std::size_t longest_value = 200;  // in characters
inline constexpr std::size_t most_values = 256;

struct Format {
  std::string_view name;
  std::string_view media_type;
  std::string_view ending;  // of the result's file
  std::string_view output;  // what follows the name in the -o of `pliant render`
  bool is_video = false;

  bool is_zipped() const { return ending == ".zip"; }
};

std::span<const Format> result_formats();

// The values of a form by their fields, in the order given. That of a file is the file's name.
using Form = std::multimap<std::string, std::string, std::less<>>;

// Empty if it wasn't given.
std::string value_in(const Form& form, std::string_view name);

// These throw a Problem.
const Field& field_named(std::string_view name);
void add_value(Form& form, const Field& field, const std::string& value);
void require_complete(const Form& form);

// A client's name for a file as one that is safe on disk, in a header and on a command line.
std::string safe_file_name(std::string_view name, std::string_view otherwise);

const Format& format_in(const Form& form);

// Of the result, without an ending.
std::string name_in(const Form& form);

// The options of `pliant render`. Each is one argument, so no value can pass for another option.
// `paths` has where the files are, by their fields.
std::vector<std::string> render_options(const Form& form,
                                        const std::map<std::string, std::string>& paths);

}  // namespace pliant::service
