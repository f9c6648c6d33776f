#include "io/source.hpp"

#include <algorithm>
#include <string>

#include <pliant/error.hpp>

#include "character/check.hpp"
#include "character/extent.hpp"
#include "character/json/document.hpp"
#include "character/rig_file.hpp"
#include "character/still.hpp"
#include "character/text.hpp"
#include "formats/layered/composite.hpp"
#include "io/character_folder.hpp"
#include "io/codecs/containers.hpp"
#include "io/folder/journal.hpp"
#include "io/folder/paths.hpp"
#include "io/import.hpp"
#include "io/layered/png_folder.hpp"
#include "io/painting.hpp"
#include "io/picture.hpp"
#include "io/scene_file.hpp"
#include "runtime/file_layout.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

enum class FileKind { painting, picture, rig, document };

// The extension decides only whose error an unrecognised file gets.
FileKind kind_of(const fs::path& path) {
  if (is_layered(path)) {
    return FileKind::painting;
  }
  const Bytes file = read_head(path, picture_head_size);
  if (file.empty() || is_picture(file)) {
    return FileKind::picture;
  }
  if (has_rig_signature(file)) {
    return FileKind::rig;
  }
  const std::string_view text = text_in(file);
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  const std::string extension = lower_case(path_text(path.extension()));
  const std::string_view head = text.substr(std::min(start, text.size()));
  if (head.starts_with('{') || head.starts_with("[gd_") || extension == ".json" ||
      extension == ".tscn" || extension == ".esrig") {
    return FileKind::document;
  }
  return extension == ".pliant" ? FileKind::rig : FileKind::picture;
}

Image decode_page(const PageInfo& page, int index) {
  const auto damaged = [index](const std::string& fault) {
    return Error("atlas page " + std::to_string(index + 1) + " " + fault,
                 "make the file again with `pliant export --to baked`");
  };
  Image image;
  try {
    image = decode_picture(page.encoded);
  } catch (const Error&) {
    throw damaged("is damaged");
  }
  if (image.width != page.width || image.height != page.height) {
    throw damaged("is not of the size that the rig expects");
  }
  return image;
}

Baked decode_baked(std::span<const std::byte> file) {
  std::string failure;
  const std::optional<Rig> rig = Rig::load(file, &failure);
  if (!rig) {
    throw Error(failure);
  }
  Tally pixels(limits::pixels);
  for (int i = 0; i < rig->page_count(); ++i) {
    pixels.add(claimed_area(rig->page(i).encoded));
  }
  Baked baked = {*rig};
  for (int i = 0; i < rig->page_count(); ++i) {
    baked.pages.push_back(decode_page(rig->page(i), i));
  }
  return baked;
}

Character editable(Source source, const fs::path& path) {
  auto* character = std::get_if<Character>(&source);
  if (character == nullptr) {
    throw Error("a baked file holds no editable character",
                "use the character folder that it was made from")
        .about(path_text(path));
  }
  return std::move(*character);
}

Character flattened_painting(const Painting& painting, LoadReport& report) {
  std::ranges::copy(painting.warnings, std::back_inserter(report.notices));
  if (!painting.is_order_known) {
    report.notices.emplace_back(
        "the layers are drawn in the order of their names; to choose another, start each name with "
        "a number, the lowest at the back");
  }
  return still_character(composite(painting));
}

// A scene is no source for a scene, so that none can hold itself.
Source load_any(const fs::path& named, LoadReport& report, bool is_in_scene) {
  std::error_code ignored;
  finish_saves(fs::is_directory(named, ignored) ? named : folder_of(named));
  if (is_layer_folder(named)) {
    return flattened_painting(read_layer_folder(named), report);
  }
  const fs::path path = document_at(named);
  const FileKind kind = path == named ? kind_of(path) : FileKind::document;
  refuse_unreadable(path);
  if (kind == FileKind::painting) {
    return flattened_painting(read_painting(path), report);
  }
  if (kind == FileKind::rig) {
    const Bytes file = read_file(path);
    return about_file(path, [&] { return decode_baked(file); });
  }
  if (kind == FileKind::picture) {
    return still_character(read_picture(path));
  }
  const std::string text = read_text(path);
  if (std::optional<Imported> imported = import_document(path, text)) {
    std::ranges::move(imported->notes, std::back_inserter(report.notices));
    return std::move(imported->character);
  }
  if (!about_file(path, [&] { return is_scene_json(text); })) {
    return character_from_document(path, text, report.missing);
  }
  if (is_in_scene) {
    throw Error("is a scene, which can't stand in another",
                "make it a character with `pliant export --to character`")
        .about(path_text(path));
  }
  const Scene scene = scene_from_document(path, text);
  Extent together;
  const auto open = [&](const std::string& spelling) {
    const fs::path source = source_path(path, spelling);
    Character character = editable(load_any(source, report, true), source);
    together.include(extent_of(character));
    require_within_limits(together);
    return character;
  };
  return about_file(path, [&] { return stage(scene, open); });
}

}  // namespace

Source load_source(const fs::path& path, LoadReport& report) {
  return load_any(path, report, false);
}

Character load_character(const fs::path& path, LoadReport& report) {
  Character character = editable(load_source(path, report), path);
  about_file(path, [&] { require_sound(character); });
  return character;
}

Baked load_baked(const fs::path& path, const BakeOptions& options) {
  LoadReport report;
  Source source = load_source(path, report);
  if (auto* baked = std::get_if<Baked>(&source)) {
    return std::move(*baked);
  }
  Baked baked = about_file(path, [&] { return bake(std::get<Character>(source), options); });
  baked.notices.insert(baked.notices.begin(), report.notices.begin(), report.notices.end());
  return baked;
}

std::string source_name(const fs::path& path) {
  fs::path whole = fs::absolute(path).lexically_normal();
  if (!whole.has_filename() || whole.filename() == character_file_name ||
      whole.filename() == scene_file_name) {
    whole = whole.parent_path();
  }
  std::error_code ignored;
  return path_text(fs::is_directory(whole, ignored) ? whole.filename() : whole.stem());
}

Bytes encode_baked(const Baked& baked) {
  std::vector<Bytes> pages(baked.pages.size());
  std::ranges::transform(baked.pages, pages.begin(), encode_png);
  return rig_file(baked.rig, pages);
}

}  // namespace pliant
