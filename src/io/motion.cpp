#include "io/motion.hpp"

#include <set>

#include <pliant/bake.hpp>

#include "character/check.hpp"
#include "character/text.hpp"
#include "formats/bvh/bvh.hpp"
#include "formats/chibi/chibi.hpp"
#include "formats/estella/estella.hpp"
#include "formats/unique_names.hpp"
#include "io/files.hpp"
#include "rigger/motion/retarget.hpp"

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

}  // namespace

std::optional<ImportedClip> load_motion(const std::filesystem::path& path, const Rig& rig,
                                        const Renamings& renamings) {
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) {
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
    throw Error("is no motion file",
                "give BVH, a take or an Estella timeline: another character's clips can go only "
                "into baked and web")
        .about(path_text(path));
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

}  // namespace pliant
