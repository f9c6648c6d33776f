#include "cli/motion_option.hpp"

#include "character/loose_clip.hpp"
#include "cli/options.hpp"
#include "io/motion.hpp"
#include "io/source.hpp"

namespace pliant {
namespace {

// A baked file has only the present names.
Renamings renamings_in(const std::filesystem::path& source) {
  LoadReport told_already;
  const Source loaded = load_source(source, told_already);
  const auto* character = std::get_if<Character>(&loaded);
  return character != nullptr ? renamings_of(*character) : Renamings();
}

// With the names that the borrower's bones have now.
Rig lender_at(const std::filesystem::path& source, const Renamings& renamings) {
  Rig rig = open_source(source).rig;
  LoadReport told_already;
  Source loaded = renamings.empty() ? Source() : load_source(source, told_already);
  auto* lender = std::get_if<Character>(&loaded);
  if (renamings.empty() || lender == nullptr) {
    return rig;
  }
  follow_renamings(*lender, renamings);
  return bake(*lender).rig;
}

Rig with_clips_from(const Rig& rig, const Renamings& renamings, const std::filesystem::path& source,
                    const std::optional<std::string>& clip) {
  std::vector<std::string> unmatched;
  Rig result = rig.with_clips_of(lender_at(source, renamings), &unmatched);
  std::erase_if(unmatched,
                [&](const std::string& line) { return clip && !line.starts_with(*clip + ": "); });
  warn_about(source, left_out_notes(unmatched));
  return result;
}

}  // namespace

void add_motion_option(CLI::App& command, std::filesystem::path& motion) {
  add_path_option(command, "--motion", motion,
                  "A .bvh, .chibimotion.json or .estimeline file, or a character with clips");
}

Rig with_motion(const Rig& rig, const std::filesystem::path& source,
                const std::filesystem::path& motion, std::optional<std::string>& clip) {
  if (motion.empty()) {
    return rig;
  }
  const Renamings renamings = renamings_in(source);
  const std::optional<ImportedClip> imported = load_motion(motion, rig, renamings);
  if (!imported) {
    return with_clips_from(rig, renamings, motion, clip);
  }
  Rig result = about_file(motion, [&] { return with_loose_clip(rig, imported->clip); });
  warn_about(motion, imported->notes);
  clip = clip.value_or(imported->clip.name);
  return result;
}

void add_motion(Character& character, const std::filesystem::path& motion) {
  if (motion.empty()) {
    return;
  }
  warn_about(motion, add_motion_file(character, motion).notes);
}

}  // namespace pliant
