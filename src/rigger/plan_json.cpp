#include "rigger/plan_json.hpp"

#include <algorithm>
#include <array>

#include "character/json/reader.hpp"
#include "character/text.hpp"
#include "geometry/rounding.hpp"
#include "rigger/learned/network.hpp"

namespace pliant {
namespace {

constexpr int plan_version = 1;

constexpr auto keys =
    std::to_array<std::string_view>({"version", "kind", "landmarks", "confidence", "doubtful",
                                     "hidden", "shut", "cuts", "parts", "axis"});

// From head to foot, as they are written.
constexpr auto standard_names = std::to_array<std::string_view>(
    {"head_top",      "eye_left",   "eye_right",   "mouth",     "chin",           "neck",
     "shoulder_left", "elbow_left", "wrist_left",  "hand_left", "shoulder_right", "elbow_right",
     "wrist_right",   "hand_right", "hip_left",    "knee_left", "ankle_left",     "foot_left",
     "hip_right",     "knee_right", "ankle_right", "foot_right"});

std::vector<std::string> names_in_order(const Plan& plan) {
  std::vector<std::string> names;
  const auto add = [&](std::string_view name) {
    if (plan.landmarks.contains(name) && std::ranges::find(names, name) == names.end()) {
      names.emplace_back(name);
    }
  };
  std::ranges::for_each(standard_names, add);
  std::ranges::for_each(head_points, add);
  std::ranges::for_each(plan.axis, add, &AxisJoint::landmark);
  std::ranges::for_each(plan.landmarks, add, &Landmarks::value_type::first);
  return names;
}

// Rewrites the usual other spellings, such as "Left wrist" and "wrist.L", as "wrist_left".
std::string respelt(std::string_view name) {
  std::string text = lower_case(name);
  std::ranges::replace_if(text, [](char c) { return c == ' ' || c == '-' || c == '.'; }, '_');
  for (const std::string side : {"left", "right"}) {
    for (const std::string& mark : {side + '_', side, side.substr(0, 1) + '_'}) {
      if (text.starts_with(mark)) {
        return text.substr(mark.size()).append("_").append(side);
      }
    }
    if (text.ends_with('_' + side.substr(0, 1))) {
      return text.append(side, 1);
    }
  }
  return text;
}

// The standard name that was probably meant, if this is not one itself.
std::optional<std::string_view> near_miss(std::string_view name) {
  if (std::ranges::count(standard_names, name) + std::ranges::count(head_points, name) > 0) {
    return std::nullopt;
  }
  return nearest_name(respelt(name), standard_names);
}

void check_version(const JsonReader& file) {
  const std::optional<JsonReader> version = file.find("version");
  if (version && version->number() != plan_version) {
    throw version->error("is " + number_text(version->number()) + ", and this Pliant reads only " +
                             std::to_string(plan_version),
                         "update Pliant, or keep only the \"landmarks\" in the file");
  }
}

void read_landmarks(const JsonReader& file, Corrections& corrections) {
  const std::optional<JsonReader> confidences = file.find("confidence");
  for (const auto& [name, value] : file.at("landmarks").members()) {
    Landmark landmark = {value.point()};
    if (const auto confidence = confidences ? confidences->find(name) : std::nullopt) {
      landmark.confidence = confidence->number();
    }
    corrections.landmarks.emplace(name, landmark);
    if (const std::optional<std::string_view> meant = near_miss(name)) {
      corrections.warnings.push_back("the landmark " + in_quotes(name) +
                                     " moves no joint; did you mean " + in_quotes(*meant) + "?");
    }
  }
}

// The landmarks that have a flag.
JsonArray names_with(const Plan& plan, bool Landmark::* flag) {
  JsonArray names;
  for (const std::string& name : names_in_order(plan)) {
    if (plan.landmarks.at(name).*flag) {
      names.emplace_back(name);
    }
  }
  return names;
}

// A limb counts as hidden when its far end is.
JsonArray hidden_names(const Plan& plan) {
  JsonArray names = names_with(plan, &Landmark::is_hidden);
  for (const std::string side : {"_left", "_right"}) {
    for (const auto& [limb, end] : {std::pair{"arm", "wrist"}, {"leg", "ankle"}}) {
      if (std::ranges::count(names, Json(end + side)) > 0) {
        names.emplace_back(limb + side);
      }
    }
  }
  return names;
}

Json parts_json(const PartMap& parts) {
  if (parts.pixels.empty()) {
    return {};
  }
  JsonObject confidences;
  for (std::size_t i = 1; i < shown_count; ++i) {
    if (parts.confidence[i] > 0) {
      confidences.push_back({std::string(shown_infos[i].name), rounded(parts.confidence[i], 2)});
    }
  }
  return {JsonObject{{"file", parts_file_name}, {"confidence", Json(confidences, 1)}}, 1};
}

}  // namespace

std::string to_json(const Plan& plan) {
  JsonObject positions;
  JsonObject confidences;
  JsonArray doubtful;
  for (const std::string& name : names_in_order(plan)) {
    const Landmark landmark = rounded(plan.landmarks.at(name));
    positions.push_back({name, landmark.at});
    confidences.push_back({name, landmark.confidence});
    if (landmark.confidence < doubtful_confidence) {
      doubtful.emplace_back(name);
    }
  }
  JsonObject axis;
  for (const AxisJoint& joint : plan.axis) {
    axis.push_back({joint.landmark, joint.parent < 0 ? Json() : plan.axis[joint.parent].landmark});
  }
  JsonArray cuts(plan.cuts.size());
  std::ranges::transform(plan.cuts, cuts.begin(),
                         [](const Segment& cut) { return JsonArray{cut.from, cut.to}; });
  const JsonObject file = {{"version", plan_version},
                           {"kind", body_kind_names.at(static_cast<std::size_t>(plan.kind))},
                           {"landmarks", Json(positions, 1)},
                           {"confidence", Json(confidences, 1)},
                           {"doubtful", Json(doubtful, 1)},
                           {"hidden", hidden_names(plan)},
                           {"shut", names_with(plan, &Landmark::is_shut)},
                           {"cuts", Json(cuts, 1)},
                           {"parts", parts_json(plan.parts)},
                           {"axis", Json(axis, 1)}};
  return print_json(Json(file, 1));
}

std::string to_json(const Corrections& corrections) {
  JsonObject file;
  if (corrections.kind) {
    file.push_back({"kind", body_kind_names.at(static_cast<std::size_t>(*corrections.kind))});
  }
  JsonObject positions;
  for (const auto& [name, landmark] : corrections.landmarks) {
    positions.push_back({name, rounded(landmark).at});
  }
  file.push_back({"landmarks", Json(positions, 1)});
  if (corrections.shut) {
    file.push_back({"shut", JsonArray(corrections.shut->begin(), corrections.shut->end())});
  }
  return print_json(Json(file, 1));
}

Corrections corrections_from_json(std::string_view text) {
  const Json document = parse_json(text);
  const JsonReader file(document);
  check_version(file);
  Corrections corrections;
  if (const std::optional<JsonReader> kind = file.find("kind")) {
    corrections.kind = static_cast<BodyKind>(kind->choice(body_kind_names));
  }
  if (const std::optional<JsonReader> shut = file.find("shut")) {
    corrections.shut.emplace();
    for (const JsonReader name : shut->items()) {
      corrections.shut->emplace(opening_names[name.choice(opening_names)]);
    }
  }
  if (const auto parts = file.find("parts"); parts && parts->json() != Json()) {
    corrections.parts_file = parts->at("file").text();
  }
  if (file.find("landmarks")) {
    read_landmarks(file, corrections);
  } else if (!corrections.kind && !corrections.shut && corrections.parts_file.empty()) {
    throw Error("the plan has no \"landmarks\"", R"(write it as {"landmarks": {"chin": [x, y]}})");
  }
  for (const JsonReader::Member& member : file.members()) {
    if (std::ranges::find(keys, member.key) == keys.end()) {
      corrections.warnings.push_back("the key " + in_quotes(member.key) + " is ignored; " +
                                     suggest_name(member.key, keys));
    }
  }
  return corrections;
}

}  // namespace pliant
