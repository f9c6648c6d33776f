// A character's folders in memory, and their edits.
#pragma once

#include <deque>

#include "formats/cutout/edits/terms.hpp"
#include "formats/cutout/write/writing.hpp"

namespace pliant::cutout {

// By path. Pictures and sounds are the character's own, but for new pictures.
struct Archive {
  std::map<std::string, std::string> documents;
  std::map<std::string, const Image*> pictures;  // by art_id()
  std::map<std::string, const Sound*> sounds;
  std::deque<Image> new_pictures;
  IsVacant is_vacant;
};

// A scene's pictures are rigs with no folder of their own.
inline std::string home_of(const Character& rig, const std::string& host_prefix) {
  return remembered(rig, home_key).value_or(host_prefix);
}

// In all these, `before` is what the archive read as, and `now` the character that it is from.

bool is_unedited(const Character& before, const Character& now);

// For `now` and each rig within it that has a rig.json.
using WantedTerms = std::map<const Character*, Terms>;

// None if the character has an edit that the format has no terms for.
std::optional<WantedTerms> edit_archive(const Character& before, const Character& now,
                                        Archive& archive, Losses& losses);

bool reads_as_wanted(const Character& reread, const Character& now, const WantedTerms& wanted);

}  // namespace pliant::cutout
