#include "io/rigging/file_names.hpp"

#include <algorithm>

#include "character/text.hpp"
#include "io/files.hpp"

namespace pliant::rigging {

namespace fs = std::filesystem;

std::string stem_of(const fs::path& path) { return lower_case(path_text(path.stem())); }

bool extends(std::string_view stem, std::string_view start, std::string_view breaks) {
  return stem.size() > start.size() + 1 && stem.starts_with(start) &&
         breaks.find(stem[start.size()]) != std::string_view::npos;
}

std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  for (std::size_t start = text.find_first_not_of(word_breaks); start < text.size();) {
    const std::size_t end = text.find_first_of(word_breaks, start);
    words.emplace_back(text.substr(start, end - start));
    start = text.find_first_not_of(word_breaks, end);
  }
  return words;
}

bool is_named_after(const fs::path& picture, const fs::path& original) {
  return extends(stem_of(picture), stem_of(original), " .");
}

std::string sibling_name(const fs::path& path, const fs::path& original) {
  const std::string stem = stem_of(path);
  const std::string start = stem_of(original);
  std::vector<std::string> words = words_of(stem);
  if (extends(stem, start, word_breaks)) {
    words = words_of(stem.substr(start.size()));
  } else {
    for (const std::string& shared : words_of(start)) {
      std::erase(words, shared);
    }
  }
  std::string name;
  for (const std::string& word : words.empty() ? std::vector{stem} : words) {
    name += (name.empty() ? "" : "_") + word;
  }
  return name == "eyes_closed" ? "blink" : name;
}

// A shell sorts `eileen happy.png` before `eileen.png`.
fs::path original_among(const std::vector<fs::path>& pictures) {
  const auto starts_all = [&](const fs::path& picture) {
    return std::ranges::all_of(pictures, [&](const fs::path& other) {
      return stem_of(other).starts_with(stem_of(picture));
    });
  };
  const auto found = std::ranges::find_if(pictures, starts_all);
  return found != pictures.end() ? *found : pictures.front();
}

}  // namespace pliant::rigging
