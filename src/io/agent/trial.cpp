#include "io/agent/trial.hpp"

#include "io/agent/amendment.hpp"
#include "io/folder/paths.hpp"
#include "io/rigging/layout.hpp"

namespace pliant::agent {
namespace {

namespace fs = std::filesystem;

using rigging::cache_folder;

// It lies in the cache, where one that a killed run leaves behind does no harm.
class ScratchCopy {
 public:
  explicit ScratchCopy(const fs::path& original) : path_(original / cache_folder / "trial") {
    fs::remove_all(path_);
    fs::create_directories(path_);
    std::vector<ExtraFile> files;
    for (const std::string_view name : rigging::all_files) {
      if (name != character_file_name && rigging::is_there(original / name)) {
        files.push_back({std::string(name), read_text(original / name)});
      }
    }
    save_character_folder(load_character_folder(original), path_, Overwrite::yes, files);
    // Without options, this takes the files and no folder.
    fs::copy(original / cache_folder, path_ / cache_folder);
  }
  ScratchCopy(const ScratchCopy&) = delete;
  ScratchCopy& operator=(const ScratchCopy&) = delete;

  ~ScratchCopy() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

std::optional<std::string> setback_in(const Subject& after, const Subject& before,
                                      const Merit& first) {
  if (before.rest_matches && !after.rest_matches) {
    return "the rest pose would differ from the picture";
  }
  if (before.is_sound && !after.is_sound) {
    return "validation would find faults, and finds none now";
  }
  const std::optional<std::string> setback = find_setback(before.merit, after.merit);
  return setback ? setback : find_setback(first, after.merit);
}

}  // namespace

Trial try_changes(RigRequest request, const Subject& subject, const Corrections& changes,
                  const Merit& first) {
  const ScratchCopy copy(subject.folder);
  amend_plan(subject, changes, copy.path());
  if (rigging::is_same_file(request.plan, subject.folder / rigging::plan_file)) {
    request.plan.clear();
  }
  request.folder = copy.path();
  Trial trial;
  try {
    rig_into_folder(request);
    trial.result = read_subject(copy.path());
  } catch (const Error& error) {
    return {std::string("they can't be built: ") + error.what()};
  }
  trial.setback = setback_in(trial.result, subject, first);
  trial.checksum = generated_checksum(copy.path());
  return trial;
}

}  // namespace pliant::agent
