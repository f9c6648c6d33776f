// Runs the stages of a translation, and compares the results.
#include "formats/cutout/edits/terms.hpp"

#include <algorithm>
#include <cmath>

#include "character/json/document.hpp"
#include "character/sequences.hpp"
#include "geometry/rounding.hpp"

namespace pliant::cutout {
namespace {

// A binding places the attachment's first root joint, and a prop the corner of its canvas. Rounding
// makes the way there and back exact.
void make_binding(Prop& prop, const Character& rig) {
  const Transform& place = prop.offset;
  const Vec2 at = pliant::rounded(to_affine(place) * root_joint(rig), 2);
  prop.offset = {at.x,
                 at.y,
                 pliant::rounded(place.rotation, 3),
                 pliant::rounded(place.scale_x, 3),
                 pliant::rounded(place.scale_y, 3),
                 pliant::rounded(place.shear_x, 2),
                 pliant::rounded(place.shear_y, 2)};
  prop.inherit_scale = true;  // joints have none
  prop.over.clear();
  prop.places.clear();
}

void leave_dress_to_script(Translation& translation) {
  Character& character = translation.terms.character;
  for (Outfit& outfit : character.outfits) {
    if (std::exchange(outfit.worn, false)) {
      translation.losses.add("an outfit that starts worn needs add_overlay() in the script",
                             outfit.id);
    }
  }
  for (Prop& prop : character.props) {
    if (std::exchange(prop.attached, false)) {
      translation.losses.add("a prop that starts attached needs add_attachment() in the script",
                             prop.id);
    }
    make_binding(prop, *find_by_id(translation.whole.rigs, prop.rig));
  }
  const auto attaches = [](const Delta& delta) {
    return delta.channel.property == Property::attached && delta.value > 0;
  };
  for (NamedPose& pose : character.poses) {
    if (std::erase_if(pose.deltas, attaches) > 0) {
      translation.losses.add("a pose can only hide a prop; call add_attachment() in the script",
                             pose.id);
    }
    if (!pose.event.empty()) {
      translation.losses.add("events are left out", std::exchange(pose.event, {}));
    }
  }
}

std::optional<Terms> translated(Translation translation) {
  translation.terms.character = translation.whole;
  translation.terms.character.rigs.clear();
  take_new_names(translation);
  if (!make_frames(translation) || !hang_on_joints(translation) || !mount_pictures(translation)) {
    return std::nullopt;
  }
  drop_helper_bones(translation);
  leave_dress_to_script(translation);
  return std::move(translation.terms);
}

// Only the poses, times and eases of its frames. A pose that moves nothing is as good as none.
Clip bare_frames(const Clip& clip, const Character& character) {
  Clip bare = {.name = clip.name};
  for (const Sequence& sequence : clip.sequences) {
    Sequence& frames = bare.sequences.emplace_back(
        Sequence{.name = sequence.name, .muted = sequence.muted && length_of(sequence) > 0});
    for (const Step& step : sequence.steps) {
      const bool moves = !settings_of(Step{step.pose}, character).empty();
      frames.steps.push_back({moves ? step.pose : "", std::round(step.duration * 1000), step.ease});
    }
  }
  return bare;
}

// All that is to be compared but the pictures, in an order of its own.
std::string comparable_text(Character character) {
  character.id.clear();
  character.art.clear();
  character.sounds.clear();
  character.foreign.clear();
  for (NamedPose& pose : character.poses) {
    std::erase_if(pose.deltas,
                  [](const Delta& delta) { return delta.channel.property == Property::depth; });
    pose.deltas = pose_from(settings_of(pose.deltas));
    pose.sound = pose.sound.empty() ? "" : "some";  // a new one is called after its new file
  }
  for (Clip& clip : character.clips) {
    clip = bare_frames(clip, character);
  }
  std::ranges::sort(character.bones, {}, &Bone::id);
  std::ranges::sort(character.parts, {}, &Part::id);
  std::ranges::sort(character.outfits, {}, &Outfit::id);
  std::ranges::sort(character.props, {}, &Prop::id);
  std::ranges::sort(character.poses, {}, &NamedPose::id);
  std::ranges::sort(character.clips, {}, &Clip::name);
  return character_to_json(character, {});
}

}  // namespace

std::optional<Terms> terms_as_read(const Character& read) {
  Losses unheard;
  return translated({read, read, nullptr, unheard});
}

std::optional<Terms> terms_after_edits(const Character& now, const Character& read,
                                       const Terms& before, Losses& losses) {
  return translated({now, read, &before, losses});
}

bool is_same_rig(const Terms& one, const Terms& other) {
  constexpr float unseen = 0.01F;  // pixels
  const auto is_same_art = [&](const auto& first, const auto& second) {
    return first.first == second.first &&
           one.picture(first.second.art) == other.picture(second.second.art);
  };
  const auto is_same_mounting = [&](const auto& first, const auto& second) {
    return is_same_art(first, second) && distance(first.second.pivot, second.second.pivot) < unseen;
  };
  const auto is_same_cover = [&](const auto& first, const auto& second) {
    return is_same_art(first, second) && first.second.replaces == second.second.replaces &&
           distance(first.second.offset, second.second.offset) < unseen;
  };
  return std::ranges::equal(one.mountings, other.mountings, is_same_mounting) &&
         std::ranges::equal(one.covers, other.covers, is_same_cover) &&
         comparable_text(one.character) == comparable_text(other.character);
}

}  // namespace pliant::cutout
