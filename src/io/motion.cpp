#include "io/motion.hpp"

#include <algorithm>
#include <set>

#include <pliant/bake.hpp>

#include "character/borrow.hpp"
#include "character/check.hpp"
#include "character/text.hpp"
#include "formats/bvh/bvh.hpp"
#include "formats/chibi/chibi.hpp"
#include "formats/estella/estella.hpp"
#include "formats/unique_names.hpp"
#include "io/files.hpp"
#include "io/source.hpp"
#include "rigger/motion/retarget.hpp"
#include "runtime/file_layout.hpp"

namespace pliant {
namespace {

// The name decides only whose error a damaged file gets.
std::optional<ImportedClip> read_motion(std::string_view text, const std::string& file_name,
                                        const Rig& rig, const Renamings& renamings) {
  if (is_bvh(text) || file_name.ends_with(".bvh")) {
    ImportedClip motion;
    const Capture capture = read_bvh(text, motion.notes);
    motion.clip = retarget(capture, rig, motion.notes);
    return motion;
  }
  if (is_chibi_motion(text) || file_name.ends_with(".chibimotion.json")) {
    return read_chibi_motion(text, rig);
  }
  if (is_estella_timeline(text) || file_name.ends_with(".estimeline")) {
    std::vector<std::string> deforms(rig.count(Kind::deform));
    for (int i = 0; i < std::ssize(deforms); ++i) {
      deforms[i] = rig.name(Kind::deform, i);
    }
    const std::vector<Bone> bones = bones_of(rig);
    EstellaTimeline timeline =
        read_estella_timeline(with_present_paths(text, bones, renamings), bones, deforms);
    return ImportedClip{std::move(timeline.clip), std::move(timeline.notes)};
  }
  return std::nullopt;
}

AddedMotion add_clips_of(Character& character, const std::filesystem::path& path) {
  LoadReport report;
  Character lender = load_character(path, report);
  if (lender.clips.empty()) {
    throw Error("has no clips", "give a motion file, or a character that has some")
        .about(path_text(path));
  }
  follow_renamings(lender, renamings_of(character));
  const Borrowed borrowed = about_file(path, [&] { return borrow_clips(character, lender); });
  AddedMotion added = {lender.clips[0].name, std::move(report.notices)};
  std::string replaced;
  for (const std::string& name : borrowed.replaced) {
    replaced += (replaced.empty() ? "" : ", ") + in_quotes(name);
  }
  if (!replaced.empty()) {
    added.notes.push_back("its clips take the place of " + replaced);
  }
  std::ranges::move(left_out_notes(borrowed.unmatched), std::back_inserter(added.notes));
  about_file(path, [&] { require_sound(character); });
  return added;
}

}  // namespace

std::optional<ImportedClip> load_motion(const std::filesystem::path& path, const Rig& rig,
                                        const Renamings& renamings) {
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored) ||
                               has_rig_signature(read_head(path, sizeof(FileHeader)))) {
    return std::nullopt;
  }
  const std::string text = read_text(path);
  return about_file(path, [&] {
    std::optional<ImportedClip> motion =
        read_motion(text, lower_case(path_text(path.filename())), rig, renamings);
    if (motion) {
      const bool has_two_endings = lower_case(path_text(path.stem().extension())) == ".chibimotion";
      motion->clip.name = path_text(has_two_endings ? path.stem().stem() : path.stem());
    }
    return motion;
  });
}

AddedMotion add_motion_file(Character& character, const std::filesystem::path& path) {
  const Rig rig = bake(character).rig;
  std::optional<ImportedClip> imported = load_motion(path, rig, renamings_of(character));
  if (!imported) {
    return add_clips_of(character, path);
  }
  std::set<std::string> names;
  for (int clip = 0; clip < rig.count(Kind::clip); ++clip) {
    names.emplace(rig.name(Kind::clip, clip));
  }
  if (std::string& name = imported->clip.name; names.contains(name)) {
    name = take_name(name, names);
    imported->notes.push_back("there is a clip of its name, so it is called " + in_quotes(name));
  }
  AddedMotion added = {imported->clip.name, std::move(imported->notes)};
  add_loose_clip(character, rig, std::move(imported->clip));
  about_file(path, [&] { require_sound(character); });
  return added;
}

std::vector<std::string> left_out_notes(const std::vector<std::string>& unmatched) {
  constexpr std::size_t most_listed = 8;
  std::vector<std::string> notes(std::min(unmatched.size(), most_listed));
  for (std::size_t i = 0; i < notes.size(); ++i) {
    notes[i] = "left out " + unmatched[i];
  }
  if (unmatched.size() > most_listed) {
    notes.push_back("and " + std::to_string(unmatched.size() - most_listed) +
                    " more that this character has no names for");
  }
  return notes;
}

}  // namespace pliant
