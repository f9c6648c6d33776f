#include <system_error>

#include <pliant/error.hpp>

#include "character/json/document.hpp"
#include "io/character_folder.hpp"
#include "io/folder/paths.hpp"
#include "io/parallel.hpp"
#include "io/picture.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

fs::path document_at(const fs::path& path) {
  std::error_code code;
  if (!fs::is_directory(path, code)) {
    return path;
  }
  fs::path document = path / spelling_in(path, character_file_name);
  if (!fs::exists(document, code) && !code) {
    throw Error("has no " + std::string(character_file_name),
                "name a character's folder, such as `pliant rig` makes")
        .about(path_text(path));
  }
  return document;
}

Image load_art(const fs::path& folder, const ArtFile& art) {
  const fs::path path = folder / spelling_in(folder, art.path);
  if (!stays_within(folder, path)) {
    throw Error("is a link that leads out of the character's folder",
                "put a copy of the picture in its place")
        .about(path_text(path));
  }
  return read_picture(path);
}

}  // namespace

Character load_character_folder(const fs::path& path) {
  const fs::path document = document_at(path);
  const std::string text = read_text(document);

  // The files are only noted here, to be decoded side by side afterwards.
  std::vector<ArtFile> files;
  Character character;
  try {
    character = character_from_json(text, [&](const ArtFile& file) {
      files.push_back(file);
      return Image();
    });
  } catch (const Error& error) {
    throw error.about(path_text(document));
  }

  const fs::path folder = document.has_parent_path() ? document.parent_path() : ".";
  for_each_in_parallel(files.size(),
                       [&](std::size_t i) { character.art[i].image = load_art(folder, files[i]); });
  return character;
}

}  // namespace pliant
