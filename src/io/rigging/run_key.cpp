#include "io/rigging/run_key.hpp"

#include <format>

#include "io/confinement.hpp"
#include "io/folder/asset_plan.hpp"
#include "io/folder/paths.hpp"
#include "io/rigging/corrections.hpp"
#include "io/rigging/layout.hpp"
#include "io/rigging/manifest.hpp"
#include "system/program.hpp"

namespace pliant::rigging {
namespace {

namespace fs = std::filesystem;

std::string describe_file(const fs::path& path) {
  return std::format("{} {}\n", path_text(path), file_checksum(path));
}

}  // namespace

std::string describe_inputs(const RigRequest& request, const Inputs& inputs, const Eyes& eyes) {
  std::string text = std::format("{} {} {} {}\n", program_fingerprint(), request.version,
                                 request.is_offline, eyes.heads());
  text += describe_file(inputs.original);
  for (const Input& input : inputs.others) {
    text += std::format("{} {} {}", input.name, input.is_discovered, describe_file(input.path));
  }
  if (!request.plan.empty() && !is_same_file(request.plan, request.folder / plan_file)) {
    text += describe_file(request.plan);
    text += describe_file(masks_named_by(request.plan).value_or(""));
  }
  return text;
}

std::string describe_folder(const fs::path& folder) {
  std::vector<fs::path> files(all_files.begin(), all_files.end());
  for (const std::string_view subfolder : asset_folders) {
    const fs::path home = spelling_in(folder, subfolder);
    for (const std::string& name : names_in(folder / home)) {
      files.push_back(home / path_from_text(name));
    }
  }
  std::string text;
  for (const fs::path& file : files) {
    const bool is_own = stays_within(folder, folder / file);
    text += std::format("{} {}\n", path_text(file), is_own ? file_checksum(folder / file) : "");
  }
  return text;
}

}  // namespace pliant::rigging
