#include "rigger/review/review.hpp"

#include <map>

#include "character/json/value.hpp"
#include "character/text.hpp"
#include "geometry/rounding.hpp"
#include "rigger/review/faults.hpp"
#include "rigger/review/likeness.hpp"
#include "rigger/review/sheet.hpp"

namespace pliant {
namespace {

constexpr int report_version = 1;

// Tries poses on one character.
class Examiner {
 public:
  Examiner(const Character& character, const Plan& plan, Studio& studio)
      : character_(character),
        cuts_(plan.cuts),
        studio_(studio),
        resting_(shown_meshes(character, studio.resting())),
        gaps_(find_rest_gaps(studio)) {}

  // Adds the pose's faults to `list`, and keeps them for the notes.
  void examine(const std::vector<ControlValue>& pose, JsonArray& list);

  // A line for each kind of fault in each part, on its worst case.
  std::vector<std::string> notes() const;

 private:
  struct Worst {
    float pixels = 0;
    std::string note;
  };

  const Character& character_;
  std::span<const Segment> cuts_;
  Studio& studio_;
  std::vector<ShownMesh> resting_;
  RestGaps gaps_;
  std::map<std::pair<FaultKind, int>, Worst> worst_;
};

std::string place_text(Vec2 point) {
  return "(" + number_text(rounded(point.x, 0)) + ", " + number_text(rounded(point.y, 0)) + ")";
}

std::string fault_note(const PoseFault& fault, std::span<const ControlValue> pose) {
  std::string when;
  for (const auto& [control, value] : pose) {
    when += (when.empty() ? "with " : " and ") + control + " at " + number_text(value);
  }
  const std::string part = in_quotes(fault.shown->mesh->part);
  const std::string pixels = number_text(rounded(fault.pixels, 0)) + " px";
  const std::string where = " near " + place_text(fault.at) + " " + when;
  switch (fault.kind) {
    case FaultKind::flipped_triangles:
      return part + " folds over by " + pixels + where +
             "; correct the landmarks there, or narrow the range";
    case FaultKind::hole:
      return "a hole of " + pixels + " opens beside " + part + where +
             "; correct the mask there, or paint in the art behind it";
    case FaultKind::cut_moved:
      return "the cut edge of " + part + " moves by " + pixels + where +
             "; keep that edge off screen, or narrow the range";
  }
  return {};
}

Json fault_json(const PoseFault& fault, std::span<const ControlValue> pose) {
  JsonObject values;
  for (const auto& [control, value] : pose) {
    values.push_back({control, value});
  }
  JsonObject members = {{"fault", fault_names[static_cast<std::size_t>(fault.kind)]},
                        {"pose", std::move(values)},
                        {"part", fault.shown->mesh->part},
                        {"geometry", fault.shown->geometry->id},
                        {"at", rounded(fault.at, 0)},
                        {"pixels", rounded(fault.pixels, 1)}};
  if (fault.kind == FaultKind::flipped_triangles) {
    members.push_back({"triangles", fault.triangles});
  }
  return members;
}

void Examiner::examine(const std::vector<ControlValue>& pose, JsonArray& list) {
  const Actor actor = studio_.posed(pose);
  const std::vector<ShownMesh> meshes = shown_meshes(character_, actor);
  for (const std::vector<PoseFault>& faults :
       {find_flips(actor, meshes), find_holes(studio_, gaps_, actor, meshes),
        find_moved_cuts(cuts_, resting_, meshes)}) {
    for (const PoseFault& fault : faults) {
      list.push_back(fault_json(fault, pose));
      Worst& worst = worst_[{fault.kind, fault.shown->part}];
      if (fault.pixels > worst.pixels) {
        worst = {fault.pixels, fault_note(fault, pose)};
      }
    }
  }
}

std::vector<std::string> Examiner::notes() const {
  std::vector<std::string> lines;
  lines.reserve(worst_.size());
  for (const auto& [subject, worst] : worst_) {
    lines.push_back(worst.note);
  }
  return lines;
}

bool has_full_range(const Control& control) {
  const std::map<std::string_view, float> degrees = {{"head_yaw", 30},   {"head_pitch", 20},
                                                     {"head_roll", 20},  {"body_yaw", 15},
                                                     {"body_pitch", 10}, {"body_roll", 10}};
  const auto found = degrees.find(control.id);
  const float reach = found != degrees.end() ? found->second : 1;
  const bool is_two_sided = found != degrees.end() || control.min < 0 ||
                            control.id.starts_with("gaze_") || control.id.starts_with("brow_") ||
                            control.id == "mouth_shape";
  return control.max >= reach && control.min <= (is_two_sided ? -reach : 0);
}

Json examine_controls(const Character& character, Examiner& examiner) {
  JsonObject controls;
  for (const Control& control : character.controls) {
    JsonArray faults;
    for (const float extreme : {control.min, control.max}) {
      if (extreme != control.rest) {
        examiner.examine({{control.id, extreme}}, faults);
      }
    }
    const int per_line = faults.empty() ? 0 : 1;
    controls.push_back({control.id, Json(JsonObject{{"range", Vec2{control.min, control.max}},
                                                    {"full_range", has_full_range(control)},
                                                    {"faults", Json(std::move(faults), per_line)}},
                                         per_line)});
  }
  return {std::move(controls), 1};
}

Json examine_diagonals(const Character& character, Examiner& examiner) {
  JsonArray faults;
  for (const std::vector<ControlValue>& pose : head_diagonals(character)) {
    examiner.examine(pose, faults);
  }
  return {std::move(faults), 1};
}

Json likeness_json(const Likeness& likeness) {
  return JsonObject{
      {"matches", likeness.is_faithful},
      {"differing_share", rounded(likeness.differing_share, 6)},
      {"largest_difference", likeness.largest_difference},
      {"at", likeness.largest_difference > 0 ? Json(likeness.largest_at) : Json()},
  };
}

std::string likeness_note(const Likeness& likeness) {
  return "at rest, " + number_text(rounded(100 * likeness.differing_share, 2)) +
         "% of the figure differs from the picture, most of all near " +
         place_text(likeness.largest_at) + "; correct the mask or the art there";
}

Json doubts_json(const Plan& plan) {
  JsonArray landmarks;
  for (const auto& [name, landmark] : plan.landmarks) {
    if (landmark.confidence < doubtful_confidence) {
      landmarks.emplace_back(JsonObject{{"name", name},
                                        {"at", rounded(landmark.at, 1)},
                                        {"confidence", rounded(landmark.confidence, 2)}});
    }
  }
  JsonArray masks;
  for (std::size_t i = 1; i < shown_count; ++i) {
    if (const float confidence = plan.parts.confidence[i];
        confidence > 0 && confidence < doubtful_confidence) {
      masks.emplace_back(
          JsonObject{{"name", shown_infos[i].name}, {"confidence", rounded(confidence, 2)}});
    }
  }
  return {JsonObject{{"landmarks", Json(std::move(landmarks), 1)},
                     {"masks", Json(std::move(masks), 1)}},
          1};
}

}  // namespace

Review review_character(const Character& character, const Image& figure, const Plan& plan,
                        std::span<const std::string> notes) {
  Studio studio(character);
  Examiner examiner(character, plan, studio);
  const Likeness likeness = compare_rest(studio, figure);
  Json controls = examine_controls(character, examiner);
  Json diagonals = examine_diagonals(character, examiner);

  Review review = {.sheet = draw_sheet(studio, plan), .notes = examiner.notes()};
  if (!likeness.is_faithful) {
    review.notes.insert(review.notes.begin(), likeness_note(likeness));
  }
  JsonArray look_at(notes.begin(), notes.end());
  look_at.insert(look_at.end(), review.notes.begin(), review.notes.end());
  review.report = print_json({JsonObject{{"version", report_version},
                                         {"verdict", review.notes.empty() ? "sound" : "faulty"},
                                         {"look_at", Json(std::move(look_at), 1)},
                                         {"rest", likeness_json(likeness)},
                                         {"controls", std::move(controls)},
                                         {"head_diagonals", std::move(diagonals)},
                                         {"doubtful", doubts_json(plan)}},
                              1});
  return review;
}

}  // namespace pliant
