// Finds a skeleton's pictures: in its atlas, or else as loose files.
#pragma once

#include <map>
#include <string>

#include "formats/import.hpp"
#include "formats/spine/atlas.hpp"

namespace pliant::spine {

struct Picture {
  Vec2 size;
  Bounds kept;  // what packing didn't trim away
};

class Pictures {
 public:
  // `images` is the folder of loose pictures that the skeleton names.
  Pictures(const ImportFolder& folder, std::string_view stem, std::string images);

  // Adds it to `art` under its name, if it is not there yet. Throws Error if it can't be found.
  Picture use(const std::string& name, std::vector<Art>& art);

 private:
  const Image& page(std::size_t index);

  const ImportFolder& folder_;
  std::string images_;
  std::string atlas_name_;  // empty if there is none
  AtlasText atlas_;
  std::vector<Image> pages_;
  std::map<std::string, Picture> used_;
};

}  // namespace pliant::spine
