#include "io/rigging/rig_folder.hpp"

#include <algorithm>

#include "character/json/value.hpp"
#include "character/text.hpp"
#include "io/checksum.hpp"
#include "io/model/weights.hpp"
#include "io/parallel.hpp"
#include "io/rigging/corrections.hpp"
#include "io/rigging/drawn.hpp"
#include "io/rigging/edits.hpp"
#include "io/rigging/layered.hpp"
#include "io/rigging/layout.hpp"
#include "io/rigging/packing.hpp"
#include "io/rigging/run_key.hpp"
#include "rigger/overlay.hpp"
#include "rigger/review/references.hpp"
#include "rigger/review/review.hpp"
#include "rigger/rigger.hpp"
#include "rigger/stack/choices.hpp"
#include "rigger/stack/layer_plan.hpp"
#include "system/program.hpp"

namespace pliant {
namespace rigging {
namespace {

namespace fs = std::filesystem;

template <typename Item>
void append(std::vector<Item>& list, const std::vector<Item>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

// One pass from the pictures to the folder.
class Run {
 public:
  Run(const RigRequest& request, const Inputs& inputs, Eyes& eyes, RigOutcome& outcome)
      : request_(request), inputs_(inputs), eyes_(eyes), outcome_(outcome) {}

  // Returns the names of the pictures that were all in the cache.
  std::vector<std::string> perform() {
    std::optional<Edited> edited;
    if (!request_.is_fresh) {
      last_ = read_manifest(request_.folder);
      edited = read_edited(request_.folder);
    }
    request_.report("Finding the figure and its joints", 0);
    plan_original();
    const bool is_reused = eyes_.misses() == 0;
    drawings_ = read_drawings(request_, inputs_, last_, {figure_, plan_}, eyes_);
    Built built = build();
    request_.report("Checking the result", 0.7F);
    review(built);
    if (stack_) {
      add_backdrop(built.character, *stack_);  // which would hide holes from the review
    }

    std::vector<std::string> conflicts;
    std::optional<Character> merged;
    if (edited) {
      merged = merge_edits(std::move(*edited), built.character, conflicts);
      outcome_.notes.emplace_back("your edits of the character are kept; --fresh discards them");
    }
    report_conflicts(conflicts);
    request_.report("Saving", 0.9F);
    save(built.character, merged ? *merged : built.character);

    if (is_reused) {
      drawings_.reused.insert(drawings_.reused.begin(), path_text(inputs_.original.filename()));
    }
    return drawings_.reused;
  }

 private:
  // The folder's own plan.json is read anyway, and more exactly.
  bool has_plan_file() const {
    const bool is_own = !request_.is_fresh && is_there(request_.folder / last_plan_file) &&
                        is_same_file(request_.plan, request_.folder / plan_file);
    return !request_.plan.empty() && !is_own;
  }

  bool is_built_from_layers() const { return stack_ && !is_set_of_pictures(*stack_); }

  void plan_original() {
    auto [picture, stack] = read_artwork(inputs_.original, outcome_);
    stack_ = std::move(stack);
    manifest_.inputs.push_back(manifest_input("original", inputs_.original));
    std::optional<Corrections> given;
    if (has_plan_file()) {
      given = read_plan_file(request_.plan, picture);
      manifest_.inputs.push_back(manifest_input("plan", request_.plan));
    }
    if (!request_.is_fresh) {
      corrections_ = read_kept_corrections(request_.folder, picture);
    }
    std::optional<Plan> sight =
        about_file(inputs_.original, [&] { return see(std::move(picture)); });

    const std::string kept = to_json(corrections_);
    if (given) {
      add_corrections(
          about_file(inputs_.original, [&] { return without_findings(figure_, *given, sight); }),
          corrections_);
    }
    if (!request_.is_fresh) {
      const bool is_as_before = sees_as_before() && to_json(corrections_) == kept;
      add_folder_edits(request_.folder, figure_, is_as_before, corrections_);
    }
    append(outcome_.warnings, corrections_.warnings);
    plan_ = about_file(inputs_.original,
                       [&] { return plan_figure(figure_, corrections_, std::move(sight)); });
    if (stack_ && !request_.is_fresh) {
      hold_joints(plan_, last_landmarks(request_.folder), figure_);
    }
  }

  // Finds the figure in the picture, and looks at it.
  std::optional<Plan> see(Image picture) {
    Isolated isolated = stack_ ? Isolated{std::move(picture)} : eyes_.isolate(std::move(picture));
    figure_ = std::move(isolated.figure);
    findings_ = std::move(isolated.notices);
    std::optional<Plan> sight = eyes_.look(figure_);
    manifest_.program = request_.version;
    manifest_.model = sight ? weights_checksum : "";
    manifest_.heads = sight ? eyes_.heads() : "";
    if (stack_) {
      sight = sight_through_layers(*stack_, figure_, sight);
      append(findings_, stack_->notes);
    }
    return sight;
  }

  Built build() {
    Drawn& drawn = drawings_.drawn;
    if (stack_ && !is_built_from_layers()) {
      add_hidden_pictures(*stack_, eyes_, drawn);
    }
    eyes_.close();
    request_.report("Building meshes and clips", 0.5F);
    if (!is_built_from_layers()) {
      return build_character(figure_, plan_, drawn);
    }
    for (const Sibling& sibling : drawn.siblings) {
      outcome_.warnings.push_back("the picture " + in_quotes(sibling.name) +
                                  " is not used, because the character is in layers; make it a "
                                  "hidden layer");
    }
    return build_character(*stack_, plan_, drawn.references);
  }

  bool sees_as_before() const {
    return !last_.inputs.empty() && last_.inputs[0].checksum == manifest_.inputs[0].checksum &&
           last_.heads == manifest_.heads && last_.program == manifest_.program;
  }

  void review(const Built& built) {
    if (!eyes_.failure().empty()) {
      findings_.push_back("the built-in planner was used, which finds fewer faces and no masks: " +
                          eyes_.failure());
    }
    append(findings_, doubts_about(plan_));
    append(findings_, built.notes);
    review_ = review_character(built.character, figure_, plan_, findings_);

    append(outcome_.warnings, drawings_.warnings);
    append(outcome_.notes, drawings_.notes);
    append(outcome_.notes, findings_);
    append(outcome_.notes, review_.notes);
  }

  void report_conflicts(const std::vector<std::string>& conflicts) {
    review_.report = with_conflicts(review_.report, conflicts);
    for (const std::string& conflict : conflicts) {
      outcome_.notes.push_back("conflict: " + conflict);
    }
  }

  // As text, since parsing would lose the layout: the two objects become one.
  static std::string with_conflicts(const std::string& report,
                                    const std::vector<std::string>& conflicts) {
    const Json list(JsonArray(conflicts.begin(), conflicts.end()), 1);
    const std::string addition = print_json(Json(JsonObject{{"conflicts", list}}, 1));
    return report.substr(0, report.rfind("\n}")) + "," + addition.substr(1);
  }

  std::vector<ExtraFile> generated_pictures(const Character& generated) const {
    const Image overlay = draw_overlay(figure_, plan_);
    const Image parts = paint_parts(plan_.parts.pixels);
    const References rendered = render_references(generated);
    std::vector<std::pair<std::string_view, const Image*>> pictures = {
        {overlay_file, &overlay}, {review_file, &review_.sheet}, {parts_file_name, &parts}};
    for (const ReferenceKind& kind : reference_kinds) {
      if (std::ranges::count(drawings_.to_keep, kind.file) == 0) {
        const References& from = is_to_store(kind.file) ? drawings_.drawn.references : rendered;
        pictures.emplace_back(kind.file, &(from.*kind.image));
      }
    }
    std::erase_if(pictures, [](const auto& picture) { return picture.second->empty(); });
    std::vector<ExtraFile> files(pictures.size());
    for_each_in_parallel(files.size(), [&](std::size_t i) {
      files[i] = picture_file(pictures[i].first, *pictures[i].second);
    });
    if (const auto masks = std::ranges::find(files, parts_file_name, &ExtraFile::name);
        masks != files.end()) {
      files.push_back({std::string(last_parts_file), masks->text});
    }
    return files;
  }

  bool is_to_store(std::string_view file) const {
    return std::ranges::count(drawings_.to_store, file) > 0;
  }

  void save(const Character& generated, const Character& character) {
    // Corrections go in first, so that an interrupted save can't lose them with the edited plan.
    std::vector<ExtraFile> files = correction_files(corrections_);
    files.push_back({std::string(last_character_file), record_of(generated)});
    files.push_back({std::string(plan_file), to_json(plan_)});
    files.push_back({std::string(last_plan_file), to_json(plan_)});
    files.push_back({std::string(report_file), review_.report});
    append(files, generated_pictures(generated));

    append(manifest_.inputs, drawings_.inputs);
    manifest_.stored = drawings_.stored;
    for (const ExtraFile& file : files) {
      Checksums& list = is_to_store(file.name) ? manifest_.stored : manifest_.generated;
      list.emplace(file.name, checksum_of(file.text));
    }
    files.push_back({std::string(manifest_file), to_json(manifest_)});
    std::vector<std::string_view> stale(all_files.begin(), all_files.end());
    std::erase_if(stale, [&](std::string_view name) {
      return name == character_file_name || std::ranges::count(files, name, &ExtraFile::name) > 0 ||
             std::ranges::count(drawings_.to_keep, name) > 0;
    });
    save_character_folder(character, request_.folder, request_.overwrite, files, stale);
    outcome_.summary = describe(character);
  }

  const RigRequest& request_;
  const Inputs& inputs_;
  Eyes& eyes_;
  RigOutcome& outcome_;

  Manifest last_;
  Manifest manifest_;
  Corrections corrections_;
  std::optional<Stack> stack_;
  Image figure_;
  Plan plan_;
  Drawings drawings_;
  std::vector<std::string> findings_;  // the notes that the report repeats
  Review review_;
};

}  // namespace
}  // namespace rigging

RigOutcome rig_into_folder(const RigRequest& request) {
  using namespace rigging;
  require_usable_folder(request);
  RigOutcome outcome;
  const Inputs inputs = gather_inputs(request, outcome);
  Eyes eyes(request);

  Cache runs(request.folder, "run");
  const std::string sources = describe_inputs(request, inputs, eyes);
  if (const auto last = runs.find(sources + describe_folder(request.folder));
      last && !request.is_fresh && !eyes.has_broken_down()) {
    outcome = unpack_outcome(*last);
    outcome.notes.emplace_back("nothing has changed, so the whole character was reused");
    return outcome;
  }

  const std::vector<std::string> reused = Run(request, inputs, eyes, outcome).perform();
  eyes.save_cache();
  if (!eyes.has_broken_down() && !program_fingerprint().empty()) {
    runs.put(sources + describe_folder(request.folder), pack_outcome(outcome));
    runs.save();
  }
  append(outcome.notes, eyes.notes());
  for (const std::string& name : reused) {
    outcome.notes.push_back("reused what was seen in " + name);
  }
  return outcome;
}

}  // namespace pliant
