#include "character/diagnose.hpp"

#include "character/diagnose/symptoms.hpp"
#include "runtime/rig_data.hpp"

namespace pliant {
namespace {

void note_written(const Character& character, checking::Patient& patient) {
  const auto note = [&](const auto& writers) {
    for (const auto& writer : writers) {
      patient.written.emplace(writer.channel.target, writer.channel.property);
    }
  };
  for (const Clip& clip : character.clips) {
    note(clip.tracks);
    for (const Sequence& sequence : clip.sequences) {
      for (const Step& step : sequence.steps) {
        note(step.changes);
      }
    }
  }
  for (const NamedPose& pose : character.poses) {
    note(pose.deltas);
  }
  for (const Grid& grid : character.grids) {
    std::ranges::for_each(grid.poses, note);
  }
}

}  // namespace

std::vector<Finding> diagnose(const Character& character, const Rig& rig) {
  checking::Report report;
  checking::Patient patient = {character, rig, make_skeleton(character.bones)};
  note_written(character, patient);
  diagnose_skin(patient, report);
  diagnose_uvs(patient, report);
  diagnose_constraints(patient, report);
  for (std::size_t i = 0; i < character.rigs.size(); ++i) {
    report.add(diagnose(character.rigs[i], rig.data().prop_rigs[i]), character.rigs[i].id);
  }
  return report.take();
}

}  // namespace pliant
