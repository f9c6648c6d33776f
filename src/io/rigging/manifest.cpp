#include "io/rigging/manifest.hpp"

#include "character/json/reader.hpp"
#include "character/text.hpp"
#include "io/checksum.hpp"
#include "io/confinement.hpp"
#include "io/folder/paths.hpp"
#include "io/rigging/layout.hpp"

namespace pliant::rigging {
namespace {

constexpr std::string_view manifest_format = "pliant-manifest";
constexpr int manifest_version = 1;

Json checksums_json(const Checksums& checksums) {
  JsonObject members;
  for (const auto& [name, checksum] : checksums) {
    members.push_back({name, checksum});
  }
  return {members, 1};
}

Checksums checksums_from(const JsonReader& object) {
  Checksums checksums;
  for (const auto& [name, value] : object.members()) {
    checksums.emplace(name, value.text());
  }
  return checksums;
}

// That of a folder of layers covers the names and contents of all within it.
std::string contents_checksum(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_directory(path, ignored)) {
    return checksum_of(read_file(path));
  }
  std::string listing;
  for (const std::string& name : names_in(path)) {
    const std::filesystem::path inner = path / path_from_text(name);
    const bool may_loop = std::filesystem::is_symlink(inner, ignored) &&
                          std::filesystem::is_directory(inner, ignored);
    const bool is_read = !may_loop && is_in_project(path, inner);
    listing += name + " " + (is_read ? file_checksum(inner) : "") + "\n";
  }
  return checksum_of(listing);
}

Json text_or_null(const std::string& text) { return text.empty() ? Json() : Json(text); }

std::string text_or_empty(const JsonReader& value) {
  return value.json() == Json() ? "" : value.text();
}

Manifest manifest_from(const JsonReader& file) {
  file.at("format").choice(std::array{manifest_format});
  file.at("version").integer(manifest_version, manifest_version);
  Manifest manifest = {file.at("program").text(), text_or_empty(file.at("model")),
                       text_or_empty(file.at("heads"))};
  for (const JsonReader& input : file.at("inputs").items()) {
    manifest.inputs.push_back(
        {input.at("role").text(), input.at("file").text(), input.at("sha256").text()});
  }
  manifest.generated = checksums_from(file.at("generated"));
  manifest.stored = checksums_from(file.at("stored"));
  return manifest;
}

}  // namespace

ManifestInput manifest_input(std::string role, const std::filesystem::path& path) {
  const std::string name = path_text((path.has_filename() ? path : path.parent_path()).filename());
  return {std::move(role), is_utf8(name) ? name : in_quotes(name), contents_checksum(path)};
}

std::string file_checksum(const std::filesystem::path& path) {
  try {
    return contents_checksum(path);
  } catch (const Error&) {
    return {};
  }
}

std::string to_json(const Manifest& manifest) {
  JsonArray inputs;
  for (const ManifestInput& input : manifest.inputs) {
    inputs.emplace_back(
        JsonObject{{"role", input.role}, {"file", input.file}, {"sha256", input.checksum}});
  }
  const JsonObject file = {{"format", manifest_format},
                           {"version", manifest_version},
                           {"program", manifest.program},
                           {"model", text_or_null(manifest.model)},
                           {"heads", text_or_null(manifest.heads)},
                           {"inputs", Json(inputs, 1)},
                           {"generated", checksums_json(manifest.generated)},
                           {"stored", checksums_json(manifest.stored)}};
  return print_json(Json(file, 1));
}

Manifest read_manifest(const std::filesystem::path& folder) {
  const std::filesystem::path path = folder / manifest_file;
  if (!is_there(path)) {
    return {};
  }
  require_within(folder, path);
  const std::string text = read_text(path);
  try {
    const Json document = parse_json(text);
    return manifest_from(JsonReader(document));
  } catch (const Error&) {
    throw Error("is damaged, or not one that this Pliant wrote",
                "restore it, or add --fresh to start over without your edits")
        .about(path_text(path));
  }
}

}  // namespace pliant::rigging
