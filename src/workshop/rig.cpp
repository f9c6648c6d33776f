#include "formats/json_values.hpp"
#include "io/rigging/file_names.hpp"
#include "io/rigging/manifest.hpp"
#include "io/rigging/sheet_folder.hpp"
#include "workshop/jobs.hpp"

namespace pliant::workshop {
namespace {

// Siblings that a run finds by itself are left for it to find, along with any references.
std::vector<std::filesystem::path> pictures_to_rig(const Request& request) {
  const std::filesystem::path original = request.path("picture");
  std::vector<std::filesystem::path> pictures = {original};
  bool are_all_found = true;
  for (const JsonReader sibling : items_of(request.fields(), "siblings")) {
    const std::filesystem::path& path = pictures.emplace_back(path_from_text(sibling.text()));
    are_all_found = are_all_found && path.parent_path() == original.parent_path() &&
                    rigging::is_named_after(path, original);
  }
  pictures.resize(are_all_found ? 1 : pictures.size());
  return pictures;
}

}  // namespace

Json rig_job(const Request& request, Reply& /*reply*/) {
  const JsonReader fields = request.fields();
  const RigRequest rig = {.pictures = pictures_to_rig(request),
                          .folder = request.path("folder"),
                          .overwrite = Overwrite::yes,
                          .is_offline = flag_or(fields, "offline"),
                          .version = PLIANT_VERSION,
                          .report = report_progress};
  std::filesystem::create_directories(rig.folder);
  const bool is_sheet = is_for_sheet(rig, Sheets::recognised);
  RigOutcome outcome = is_sheet ? split_sheet_into_folder(rig) : rig_into_folder(rig);
  if (!is_sheet && !rig.is_offline && rigging::read_manifest(rig.folder).model.empty()) {
    outcome.warnings.emplace_back(
        "the vision model could not be used, so a simpler planner placed the joints and the face; "
        "check the connection, and rebuild in Plan");
  }
  return JsonObject{{"summary", outcome.summary},
                    {"isSheet", is_sheet},
                    {"notes", lines_json(outcome.notes)},
                    {"warnings", lines_json(outcome.warnings)}};
}

}  // namespace pliant::workshop
