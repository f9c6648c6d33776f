// Tells of what a game will show otherwise than Pliant does. docs/formats/cutout.md lists it all.
#include <algorithm>
#include <ranges>

#include "formats/cutout/read/reading.hpp"

namespace pliant::cutout {
namespace {

bool fades(const Sheet& sheet, const Reading& reading) {
  const auto fades_it = [&](const Stance& stance) {
    return number_in(stance.numbers, {sheet.id, Property::opacity}) != 1;
  };
  return find_by_id(reading.character.parts, sheet.id)->color.opacity != 1 ||
         std::ranges::any_of(reading.stances | std::views::values, fades_it);
}

// Whether the clip hides the prop for some of its time, but not for all.
bool hides_for_a_while(const Clip& clip, const Prop& prop) {
  const auto hides = [&](const Step& step) {
    return std::ranges::any_of(step.changes, [&](const Delta& delta) {
      return delta.channel == Channel{prop.id, Property::attached} && delta.value == 0;
    });
  };
  return std::ranges::any_of(clip.sequences, [&](const Sequence& sequence) {
    return std::ranges::any_of(sequence.steps, hides) &&
           !std::ranges::all_of(sequence.steps, hides);
  });
}

}  // namespace

void note_evictions(const std::map<std::string, bool>& overlays, Reading& reading) {
  const std::vector<Outfit>& outfits = reading.character.outfits;
  for (const auto& [name, on] : overlays) {
    const Outfit* outfit = find_by_id(outfits, name);
    const auto is_left_on = [&](const Outfit& other) {
      const auto said = overlays.find(other.id);
      return &other != outfit && other.group == outfit->group &&
             (said == overlays.end() || said->second);
    };
    if (on && outfit != nullptr && !outfit->group.empty() &&
        std::ranges::any_of(outfits, is_left_on)) {
      reading.losses.add(
          "in a game, a pose or frame that puts on an overlay leaves the others of its slot on; "
          "set those to false there",
          name);
    }
  }
}

void note_shown_attachments(const std::map<std::string, bool>& attachments, Reading& reading) {
  for (const auto& [name, on] : attachments) {
    if (on && find_by_id(reading.character.props, name) != nullptr) {
      reading.losses.add(
          "in a game, a frame shows only an attachment that has been added; call add_attachment() "
          "first",
          name);
    }
  }
}

void note_differences(Reading& reading) {
  const Character& character = reading.character;
  for (const Sheet& sheet : reading.sheets) {
    if (sheet.id == sheet.base && fades(sheet, reading)) {
      reading.losses.add("a game doesn't draw a part's alpha; paint it into the picture", sheet.id);
    }
  }
  for (const Prop& prop : character.props) {
    if (character.outline.width > 0) {
      reading.losses.add(
          "in a game, the border doesn't go around an attachment, which has only that of its own "
          "rig.json",
          prop.id);
    }
    const std::vector<Clip>& own = find_by_id(character.rigs, prop.rig)->clips;
    for (const Clip& clip : character.clips) {
      if (std::ranges::count(own, clip.name, &Clip::name) > 0 && hides_for_a_while(clip, prop)) {
        reading.losses.add("in a game, an attachment's animation plays on while it is hidden",
                           prop.id);
      }
    }
  }
}

}  // namespace pliant::cutout
