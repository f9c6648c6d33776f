#include "formats/spine/pictures.hpp"

#include <pliant/error.hpp>

#include "character/text.hpp"
#include "pixels/rect.hpp"
#include "pixels/resize.hpp"

namespace pliant::spine {
namespace {

// An atlas is named after the project, which the skeleton's file may add to, as in hero-pro.json.
// So the best is the longest name that starts the skeleton's, or else the only one.
std::string choose_atlas(const std::vector<std::string>& file_names, std::string_view stem) {
  std::vector<std::string> atlases;
  std::string best;
  std::size_t best_length = 0;
  for (const std::string& name : file_names) {
    const std::string lower = lower_case(name);
    if (lower.ends_with(".atlas") || lower.ends_with(".atlas.txt")) {
      atlases.push_back(name);
      const std::string own_stem = lower.substr(0, lower.rfind(".atlas"));
      if (lower_case(stem).starts_with(own_stem) && own_stem.size() > best_length) {
        best = name;
        best_length = own_stem.size();
      }
    }
  }
  return best.empty() && atlases.size() == 1 ? atlases[0] : best;
}

}  // namespace

Pictures::Pictures(const ImportFolder& folder, std::string_view stem, std::string images)
    : folder_(folder),
      images_(std::move(images)),
      atlas_name_(choose_atlas(folder.names_in("."), stem)) {
  if (!atlas_name_.empty()) {
    const std::string text = folder.text(atlas_name_);
    try {
      atlas_ = parse_atlas(text);
    } catch (const Error& error) {
      throw error.about(atlas_name_);
    }
    pages_.resize(atlas_.pages.size());
  }
}

const Image& Pictures::page(std::size_t index) {
  const AtlasPage& info = atlas_.pages[index];
  if (pages_[index].empty()) {
    std::optional<Image> image = folder_.picture(info.file);
    if (!image) {
      throw Error("its page " + in_quotes(info.file) + " is missing", "put it beside the atlas");
    }
    // A page may have been scaled since it was packed.
    const bool fits = info.width <= 0 || info.height <= 0 ||
                      (info.width == image->width && info.height == image->height);
    pages_[index] = fits ? std::move(*image) : resized(*image, info.width, info.height);
  }
  return pages_[index];
}

Picture Pictures::use(const std::string& name, std::vector<Art>& art) {
  if (const auto known = used_.find(name); known != used_.end()) {
    return known->second;
  }
  std::optional<Image> image;
  Rect kept;
  if (const auto entry = atlas_.entries.find(name); entry != atlas_.entries.end()) {
    try {
      image = unpacked(entry->second, atlas_.pages[entry->second.page], page(entry->second.page));
    } catch (const Error& error) {
      throw error.about(in_quotes(name) + " in " + atlas_name_);
    }
    kept = entry->second.kept();
  } else {
    image = folder_.picture(images_ + "/" + name + ".png");
    if (!image) {
      const std::string atlas =
          atlas_name_.empty() ? "any .atlas beside the skeleton" : atlas_name_;
      throw Error("the picture " + in_quotes(name) + " is not in " + atlas + ", nor in " +
                      in_quotes(images_),
                  "export the atlas with the skeleton, and under its name");
    }
    kept = whole(*image);
  }
  const Picture picture = {bounds_of(whole(*image)).max, bounds_of(kept)};
  art.push_back({name, std::move(*image)});
  return used_[name] = picture;
}

}  // namespace pliant::spine
