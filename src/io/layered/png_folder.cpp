#include "io/layered/png_folder.hpp"

#include <algorithm>

#include "character/text.hpp"
#include "formats/layered/storing.hpp"
#include "io/character_folder.hpp"
#include "io/confinement.hpp"
#include "io/folder/paths.hpp"
#include "io/import.hpp"
#include "io/layered/decoding.hpp"
#include "io/picture.hpp"
#include "pixels/rect.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view digits = "0123456789";

bool holds_character(const fs::path& folder) {
  for (const std::string_view name : {character_file_name, scene_file_name}) {
    std::error_code code;
    if (fs::exists(fs::symlink_status(folder / spelling_in(folder, name), code))) {
      return true;
    }
  }
  try {
    return importable_in(folder).has_value();
  } catch (const Error&) {
    return true;  // several
  }
}

bool holds_layers(const fs::path& folder, std::size_t depth);

enum class EntryKind { other, layer, group };

// A link to a folder is not followed, since it could lead round in a circle.
EntryKind entry_kind(const fs::path& path, std::size_t depth) {
  if (path_text(path.filename()).starts_with('.')) {
    return EntryKind::other;
  }
  std::error_code code;
  if (fs::is_directory(fs::symlink_status(path, code))) {
    return holds_layers(path, depth + 1) ? EntryKind::group : EntryKind::other;
  }
  return lower_case(path_text(path.extension())) == ".png" ? EntryKind::layer : EntryKind::other;
}

bool holds_layers(const fs::path& folder, std::size_t depth) {
  return depth <= max_nesting && !holds_character(folder) &&
         std::ranges::any_of(names_in(folder), [&](const std::string& name) {
           return entry_kind(folder / path_from_text(name), depth) != EntryKind::other;
         });
}

struct FolderEntry {
  fs::path path;
  bool is_group = false;
  std::string name;
  double number = 0;
};

// As in "01 body" and "2_head". The number is no part of the name, which outlasts a renumbering.
bool take_leading_numbers(std::vector<FolderEntry>& entries) {
  if (!std::ranges::all_of(entries, [](const FolderEntry& entry) {
        return entry.name.find_first_of(digits) == 0;
      })) {
    return false;
  }
  for (FolderEntry& entry : entries) {
    const std::size_t end = entry.name.find_first_not_of(digits);
    entry.number = parse_number(entry.name.substr(0, end)).value_or(0);
    const std::size_t start = entry.name.find_first_not_of(" _-.", end);
    entry.name.erase(0, start == std::string::npos ? 0 : start);
  }
  return true;
}

// As in "Layer 9" and "Layer 10": nothing else differs.
bool take_trailing_numbers(std::vector<FolderEntry>& entries) {
  const std::string& first = entries.front().name;
  const std::string stem = first.substr(0, first.find_last_not_of(digits) + 1);
  if (!std::ranges::all_of(entries, [&](const FolderEntry& entry) {
        return entry.name.starts_with(stem) && entry.name.size() > stem.size() &&
               entry.name.find_first_not_of(digits, stem.size()) == std::string::npos;
      })) {
    return false;
  }
  for (FolderEntry& entry : entries) {
    entry.number = parse_number(entry.name.substr(stem.size())).value_or(0);
  }
  return true;
}

// Lists the layers without their pixels, and notes their files in the same order.
std::vector<PaintLayer> list_layers(const fs::path& folder, std::size_t depth,
                                    std::vector<fs::path>& files, bool& is_order_known) {
  std::vector<FolderEntry> entries;
  for (const std::string& name : names_in(folder)) {
    const fs::path path = folder / path_from_text(name);
    if (const EntryKind kind = entry_kind(path, depth); kind != EntryKind::other) {
      const bool is_group = kind == EntryKind::group;
      entries.push_back({path, is_group, is_group ? name : path_text(path.stem())});
    }
  }
  if (!take_leading_numbers(entries) && !take_trailing_numbers(entries) && entries.size() > 1) {
    is_order_known = false;
  }
  std::ranges::stable_sort(entries, {}, &FolderEntry::number);

  std::vector<PaintLayer> layers;
  for (const FolderEntry& entry : entries) {
    PaintLayer layer = {.name = entry.name, .is_group = entry.is_group};
    if (entry.is_group) {
      layer.children = list_layers(entry.path, depth + 1, files, is_order_known);
    } else {
      files.push_back(entry.path);
    }
    layers.push_back(std::move(layer));
  }
  return layers;
}

void collect_leaves(std::vector<PaintLayer>& layers, std::vector<PaintLayer*>& leaves) {
  for (PaintLayer& layer : layers) {
    if (layer.is_group) {
      collect_leaves(layer.children, leaves);
    } else {
      leaves.push_back(&layer);
    }
  }
}

Image read_layer_file(const fs::path& path) {
  const Bytes file = read_file(path);
  return about_file(path, [&] { return decode_picture(file); });
}

std::string size_text(Rect area) {
  return std::to_string(area.width) + " x " + std::to_string(area.height) + " px";
}

}  // namespace

bool is_layer_folder(const fs::path& path) {
  std::error_code code;
  return fs::is_directory(path, code) && holds_layers(path, 0);
}

Painting read_layer_folder(const fs::path& folder) {
  Painting painting;
  std::vector<fs::path> files;
  painting.layers = list_layers(folder, 0, files, painting.is_order_known);
  painting.can_hide = false;
  if (files.empty()) {
    throw Error("holds no PNGs", "export each layer into it as a PNG").about(path_text(folder));
  }
  about_file(folder, [&] { limits::layers.require(files.size()); });
  Tally stored(limits::stored_pixels);
  for (const fs::path& file : files) {
    require_in_project(folder, file);
    const Rect area = area_claimed_by(file);
    about_file(folder, [&] { stored.add(area); });
  }
  std::vector<PaintLayer*> leaves;
  collect_leaves(painting.layers, leaves);
  leaves[0]->image = read_layer_file(files[0]);
  const Rect canvas = whole(leaves[0]->image);
  painting.width = canvas.width;
  painting.height = canvas.height;

  Tally pixels{limits::pixels};
  for (std::size_t i = 0; i < files.size(); ++i) {
    PaintLayer& layer = *leaves[i];
    if (i > 0) {
      layer.image = read_layer_file(files[i]);
    }
    layer.area = whole(layer.image);
    if (layer.area != canvas) {
      throw Error("is " + size_text(layer.area) + ", and " +
                      in_quotes(path_text(files[0].filename())) + " is " + size_text(canvas),
                  "for a folder of layers, export each at the size of the whole canvas")
          .about(path_text(files[i]));
    }
    layered::trim(layer.image, layer.area, canvas);
    about_file(folder, [&] { pixels.add(layer.area); });
  }
  decode_layer_names(painting);
  return painting;
}

}  // namespace pliant
