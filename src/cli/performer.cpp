#include "cli/performer.hpp"

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "io/character_folder.hpp"
#include "io/source.hpp"
#include "io/studio/take.hpp"
#include "io/survey.hpp"
#include "system/program.hpp"

namespace pliant {
namespace {

// The same for every way to name a character, so that it keeps its settings.
std::filesystem::path identity_of(const std::filesystem::path& source) {
  const std::filesystem::path path = std::filesystem::canonical(source);
  const bool is_folders_own =
      path.filename() == character_file_name || path.filename() == scene_file_name;
  return is_folders_own && document_at(path.parent_path()) == path ? path.parent_path() : path;
}

std::vector<std::filesystem::path> files_of(const std::filesystem::path& path) {
  try {
    return survey_source(path).files;
  } catch (const Error&) {
    return {document_at(path)};  // a baked file, or one that loading will say more about
  }
}

}  // namespace

std::string body_of(const Bytes& bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

server::Performer performer_at(const std::filesystem::path& source) {
  if (std::error_code ignored; !std::filesystem::exists(source, ignored)) {
    read_file(source);  // throws, and knows best why
  }
  const std::filesystem::path path = identity_of(source);
  server::Performer performer = {
      .path = path,
      .name = source_name(source),
      .files = [path] { return files_of(path); },
      .load = [source] { return body_of(encode_baked(open_source(source))); }};
  if (is_character_folder(path)) {
    performer.keep_clip = std::bind_front(keep_take, path);
  }
  return performer;
}

server::StudioOptions usual_studio_options() {
  return {.site = share_folder() / "studio", .warn = warn};
}

}  // namespace pliant
