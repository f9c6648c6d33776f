#include "rigger/rigger.hpp"

#include "rigger/background/background.hpp"
#include "rigger/builder/builder.hpp"

namespace pliant {
namespace {

void add_to_list(std::string& list, const std::string& item) {
  list += (list.empty() ? "" : ", ") + item;
}

std::string doubtful_landmarks(const Plan& plan) {
  std::string names;
  for (const auto& [name, landmark] : plan.landmarks) {
    if (landmark.confidence < doubtful_confidence) {
      add_to_list(names, name);
    }
  }
  return names;
}

}  // namespace

Rigged rig_picture(Image picture, const Corrections& corrections, const StageReport& report) {
  report("Finding the figure and its joints", 0);
  auto [figure, notes] = isolate_figure(std::move(picture));
  Plan plan = plan_figure(figure, corrections);
  if (const std::string names = doubtful_landmarks(plan); !names.empty()) {
    notes.push_back("these landmarks are guesses, which --plan can correct: " + names);
  }

  report("Building meshes and clips", 0.5F);
  Built built = build_character(figure, plan);
  notes.insert(notes.end(), built.notes.begin(), built.notes.end());
  return {std::move(plan), std::move(built.character), std::move(notes)};
}

std::string describe(const Rigged& rigged) {
  const Character& character = rigged.character;
  std::string parts;
  for (const Part& part : character.parts) {
    add_to_list(parts, part.id);
  }
  std::string clips;
  for (const Clip& clip : character.clips) {
    add_to_list(clips, clip.name);
  }
  return std::to_string(character.bones.size()) + " bones; parts: " + parts + "; clips: " + clips;
}

}  // namespace pliant
