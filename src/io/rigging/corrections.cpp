#include "io/rigging/corrections.hpp"

#include <algorithm>
#include <format>

#include "character/text.hpp"
#include "io/confinement.hpp"
#include "io/folder/paths.hpp"
#include "io/rigging/layout.hpp"
#include "io/rigging/manifest.hpp"
#include "rigger/overlay.hpp"
#include "rigger/repainting.hpp"

namespace pliant::rigging {
namespace {

namespace fs = std::filesystem;

Corrections parse_plan_file(const fs::path& path) {
  const std::string text = read_text(path);
  Corrections corrections = about_file(path, [&] { return corrections_from_json(text); });
  for (std::string& warning : corrections.warnings) {
    warning.insert(0, path_text(path) + ": ");
  }
  return corrections;
}

fs::path masks_path(const fs::path& plan, const std::string& name) {
  fs::path path = path_from(folder_of(plan), name);
  if (!is_in_project(folder_of(plan), path) || !stays_within(folder_of(plan), path)) {
    throw Error("its masks " + in_quotes(name) + " lie outside its folder",
                "put them beside it, and name them relative to it")
        .about(path_text(plan));
  }
  return path;
}

Plane<Shown> read_masks(const fs::path& path, const Image& picture) {
  const Image painted = read_picture(path);
  if (painted.width != picture.width || painted.height != picture.height) {
    throw Error(std::format("is {} x {}, and the picture {} x {}", painted.width, painted.height,
                            picture.width, picture.height),
                "give it the picture's size, or delete it")
        .about(path_text(path));
  }
  return read_parts(painted);
}

void add_plan_edits(const fs::path& folder, bool is_same_sight, Corrections& corrections) {
  const Corrections last = parse_plan_file(folder / last_plan_file);
  const Corrections now = is_there(folder / plan_file) ? parse_plan_file(folder / plan_file) : last;
  Corrections edits = {.warnings = now.warnings};
  edits.kind = now.kind != last.kind ? now.kind : std::nullopt;
  edits.shut = now.shut != last.shut ? now.shut : std::nullopt;
  Landmarks left_alone;
  for (const auto& [name, landmark] : now.landmarks) {
    const auto before = last.landmarks.find(name);
    if (before == last.landmarks.end() || before->second.at != rounded(landmark).at) {
      edits.landmarks[name] = {landmark.at};
    } else if (!corrections.landmarks.contains(name)) {
      left_alone[name] = before->second;
    }
  }
  const std::size_t withdrawn = std::erase_if(corrections.landmarks, [&](const auto& entry) {
    return last.landmarks.contains(entry.first) && !now.landmarks.contains(entry.first);
  });
  if (!now.kind) {
    corrections.kind.reset();
  }
  if (!now.shut) {
    corrections.shut.reset();
  }
  add_corrections(edits, corrections);
  if (is_same_sight && withdrawn == 0 && !edits.kind && !corrections.landmarks.empty()) {
    corrections.standing.merge(left_alone);
  }
}

void add_mask_edits(const fs::path& folder, const Image& picture, Corrections& corrections) {
  const fs::path now_path = folder / parts_file_name;
  const fs::path last_path = folder / last_parts_file;
  if (!is_there(now_path) || file_checksum(now_path) == file_checksum(last_path)) {
    return;
  }
  const Plane<Shown> now = read_masks(now_path, picture);
  const Plane<Shown> blank(picture.width, picture.height);
  Plane<Shown> last = is_there(last_path) ? read_parts(read_picture(last_path)) : blank;
  if (last.width != now.width || last.height != now.height) {
    last = blank;
  }
  if (corrections.parts.empty()) {
    corrections.parts = blank;
  }
  for (std::size_t i = 0; i < now.values.size(); ++i) {
    if (now.values[i] != last.values[i]) {
      corrections.parts.values[i] = now.values[i];
    }
  }
}

}  // namespace

Corrections read_plan_file(const fs::path& path, const Image& picture) {
  Corrections corrections = parse_plan_file(path);
  if (corrections.parts_file.empty()) {
    return corrections;
  }
  // A plan is often copied without its masks, to correct only landmarks.
  if (const fs::path masks = masks_path(path, corrections.parts_file); is_there(masks)) {
    corrections.parts = read_masks(masks, picture);
  } else if (corrections.parts_file != parts_file_name) {
    corrections.warnings.push_back(path_text(masks) + " is not there, so no mask is corrected");
  }
  return corrections;
}

std::optional<fs::path> masks_named_by(const fs::path& plan) {
  const std::string name = parse_plan_file(plan).parts_file;
  if (name.empty() || !is_there(masks_path(plan, name))) {
    return std::nullopt;
  }
  return masks_path(plan, name);
}

Corrections read_kept_corrections(const fs::path& folder, const Image& picture) {
  Corrections corrections;
  if (is_there(folder / corrections_file)) {
    corrections = parse_plan_file(folder / corrections_file);
    corrections.warnings.clear();  // plan.json has the same names
  }
  if (is_there(folder / corrected_parts_file)) {
    corrections.parts = read_masks(folder / corrected_parts_file, picture);
  }
  return corrections;
}

void add_corrections(const Corrections& newer, Corrections& corrections) {
  for (const auto& [name, landmark] : newer.landmarks) {
    corrections.landmarks[name] = {landmark.at};
  }
  corrections.standing.insert(newer.standing.begin(), newer.standing.end());
  corrections.kind = newer.kind ? newer.kind : corrections.kind;
  corrections.shut = newer.shut ? newer.shut : corrections.shut;
  std::ranges::copy(newer.warnings, std::back_inserter(corrections.warnings));
  if (corrections.parts.empty()) {
    corrections.parts = Plane<Shown>(newer.parts.width, newer.parts.height);
  }
  for (std::size_t i = 0; i < newer.parts.values.size(); ++i) {
    if (newer.parts.values[i] != Shown::background) {
      corrections.parts.values[i] = newer.parts.values[i];
    }
  }
}

void add_folder_edits(const fs::path& folder, const Image& picture, bool is_same_sight,
                      Corrections& corrections) {
  if (is_there(folder / last_plan_file)) {
    add_plan_edits(folder, is_same_sight, corrections);
    add_mask_edits(folder, picture, corrections);
  }
}

std::vector<ExtraFile> correction_files(const Corrections& corrections) {
  std::vector<ExtraFile> files;
  if (!corrections.landmarks.empty() || corrections.kind || corrections.shut) {
    files.push_back({std::string(corrections_file), to_json(corrections)});
  }
  if (corrections.has_masks()) {
    files.push_back(picture_file(corrected_parts_file, paint_parts(corrections.parts)));
  }
  return files;
}

}  // namespace pliant::rigging
