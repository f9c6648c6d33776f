#include "io/rigging/sheet_folder.hpp"

#include <algorithm>
#include <format>
#include <map>

#include "character/json/document.hpp"
#include "io/checksum.hpp"
#include "io/rigging/edits.hpp"
#include "io/rigging/inputs.hpp"
#include "io/rigging/layout.hpp"
#include "io/rigging/manifest.hpp"
#include "pixels/rect.hpp"
#include "rigger/background/transparency.hpp"
#include "rigger/sheet/chart.hpp"
#include "rigger/sheet/naming.hpp"
#include "rigger/sheet/recognition.hpp"

namespace pliant {
namespace rigging {
namespace {

namespace fs = std::filesystem;

constexpr const char* sheet_role = "sheet";

bool is_one_bare_picture(const RigRequest& request) {
  return request.pictures.size() == 1 && request.references.empty() && request.plan.empty();
}

// A sheet loses nothing by a damaged one, and a figure's run reports it.
Manifest manifest_if_sound(const fs::path& folder) {
  try {
    return read_manifest(folder);
  } catch (const Error&) {
    return {};
  }
}

// Empty if there is none.
ManifestInput last_source_of(const fs::path& folder) {
  const Manifest manifest = manifest_if_sound(folder);
  return manifest.inputs.empty() ? ManifestInput() : manifest.inputs[0];
}

std::vector<sheets::KitLimb> limbs_on(Image sheet) {
  if (opaque_part(sheet)) {
    throw Error("has no transparency to be split by",
                "export the sheet as a PNG with a transparent background");
  }
  return sheets::with_bones(sheets::cut_limbs(std::move(sheet)));
}

// Gives the limbs the ids that they had in the last run, to which the edits refer.
void name_as_before(std::vector<sheets::KitLimb>& limbs, const fs::path& record,
                    const std::optional<Edited>& edited) {
  std::map<std::string, std::string> checksums_before;
  const auto note_checksum = [&](const AssetFile& file) {
    checksums_before[file.id] = file.path;
    return Image();
  };
  std::vector<std::string> checksums;
  checksums.reserve(limbs.size());
  for (const sheets::KitLimb& limb : limbs) {
    checksums.push_back(checksum_of(limb.cutting.art));
  }
  const std::string text = read_text(record);
  sheets::FormerKit former = {
      about_file(record, [&] { return character_from_json(text, note_checksum); }),
      [&](const std::string& id, std::size_t i) { return checksums_before[id] == checksums[i]; }};
  if (edited) {
    std::ranges::transform(edited->character.bones, std::back_inserter(former.taken), &Bone::id);
    std::ranges::transform(edited->character.parts, std::back_inserter(former.taken), &Part::id);
  }
  sheets::name_limbs(limbs, former);
}

// What a run wrote when it took the picture for a figure, unless a person has changed it since.
std::vector<std::string_view> figure_files(const fs::path& folder, const Manifest& now) {
  const Manifest last = manifest_if_sound(folder);
  std::vector<std::string_view> names;
  for (const std::string_view name : all_files) {
    const auto written = last.generated.find(name);
    if (written != last.generated.end() && !now.generated.contains(name) &&
        name != character_file_name && written->second == file_checksum(folder / name)) {
      names.push_back(name);
    }
  }
  return names;
}

void save_kit(const RigRequest& request, const Character& character, std::vector<ExtraFile> files) {
  Manifest manifest = {.program = request.version,
                       .inputs = {manifest_input(sheet_role, request.pictures[0])}};
  for (const ExtraFile& file : files) {
    manifest.generated.emplace(file.name, checksum_of(file.text));
  }
  files.push_back({std::string(manifest_file), to_json(manifest)});
  save_character_folder(character, request.folder, request.overwrite, files,
                        figure_files(request.folder, manifest));
}

std::string what_to_do_next(const RigRequest& request) {
  return std::format(
      "{} was split as a sheet of limbs, which {} numbers; to assemble them, run "
      "`pliant edit {}` and drag them into place. If it shows one figure, add --no-sheet --force",
      path_text(request.pictures[0].filename()), path_text(request.folder / overlay_file),
      path_text(request.folder));
}

}  // namespace
}  // namespace rigging

bool is_sheet_file(const std::filesystem::path& path) {
  try {
    return sheets::looks_like_sheet(read_picture(path));
  } catch (const Error&) {
    return false;
  }
}

bool is_for_sheet(const RigRequest& request, Sheets sheets) {
  using namespace rigging;
  if (sheets != Sheets::recognised) {
    return sheets == Sheets::always;
  }
  if (!is_one_bare_picture(request)) {
    return false;
  }
  const ManifestInput last = last_source_of(request.folder);
  if (!request.is_fresh && !last.file.empty() &&
      last.file == path_text(request.pictures[0].filename())) {
    return last.role == sheet_role;
  }
  return is_sheet_file(request.pictures[0]);
}

RigOutcome split_sheet_into_folder(const RigRequest& request) {
  using namespace rigging;
  if (!is_one_bare_picture(request)) {
    throw Error("a sheet of limbs has no siblings, references or plan",
                "give one picture for this folder, or leave out --sheet");
  }
  const fs::path& path = request.pictures[0];
  require_usable_folder(request);
  require_apart(path, request.folder);
  const std::optional<Edited> edited =
      request.is_fresh ? std::nullopt : read_edited(request.folder);

  request.report("Splitting the sheet", 0);
  Image sheet = read_picture(path);
  const Rect canvas = whole(sheet);
  std::vector<sheets::KitLimb> limbs = about_file(path, [&] { return limbs_on(std::move(sheet)); });
  if (const fs::path record = request.folder / last_character_file;
      !request.is_fresh && is_there(record)) {
    name_as_before(limbs, record, edited);
  } else {
    sheets::name_limbs(limbs);
  }
  const ExtraFile chart = picture_file(overlay_file, sheets::draw_chart(canvas, limbs));
  const Character kit = sheets::build_kit(canvas, std::move(limbs));

  RigOutcome outcome = {std::format("a sheet of {} limbs, ready to assemble", kit.parts.size())};
  std::optional<Character> merged;
  if (edited) {
    std::vector<std::string> conflicts;
    merged = merge_edits(*edited, kit, conflicts);
    outcome.notes.emplace_back("your edits of the character are kept; --fresh discards them");
    for (const std::string& conflict : conflicts) {
      outcome.notes.push_back("conflict: " + conflict);
    }
  } else {
    outcome.notes.push_back(what_to_do_next(request));
  }
  request.report("Saving", 0.9F);
  save_kit(request, merged ? *merged : kit,
           {chart, {std::string(last_character_file), record_of(kit)}});
  return outcome;
}

}  // namespace pliant
