// Free-form deformation. Each different shape is a deform, whose weight is 1 at its frames.
#include "formats/dragonbones/animation.hpp"
#include "formats/shape_keys.hpp"

namespace pliant::dragonbones {
namespace {

// A frame lists the offsets of a run of the mesh's coordinates.
std::vector<Vec2> offsets_of(JsonReader frame, const Deformable& mesh) {
  const std::vector<float> numbers = numbers_of(frame, "vertices");
  const auto skipped = static_cast<std::size_t>(whole_or(frame, "offset", 0, 0, 1 << 30));
  const auto number = [&](std::size_t index) {
    return index >= skipped && index - skipped < numbers.size() ? numbers[index - skipped] : 0;
  };
  std::vector<Vec2> offsets;
  offsets.reserve(mesh.influences.size());
  for (const auto& [vertex, to_bone] : mesh.influences) {
    offsets.push_back(transform_vector(to_bone, {number(2 * vertex), number(2 * vertex + 1)}));
  }
  return offsets;
}

void key_shapes(const Timeline& timeline, const Deformable& mesh, Geometry& geometry, Clip& clip) {
  std::vector<std::string> shapes;
  shapes.reserve(timeline.frames.size());
  for (const Frame& frame : timeline.frames) {
    shapes.push_back(deform_for(offsets_of(frame.json, mesh), geometry));
  }
  std::set<std::string> deforms(shapes.begin(), shapes.end());
  deforms.erase("");
  for (const std::string& deform : deforms) {
    std::vector<float> weights(shapes.size());
    std::ranges::transform(shapes, weights.begin(),
                           [&](const std::string& shape) { return shape == deform ? 1.0F : 0.0F; });
    set_track(clip, {deform, Property::weight}, timeline, weights, 0);
  }
}

const Deformable* keyed_mesh(JsonReader json, const Slot& slot, const Reading& reading) {
  const std::string skin = reading.skin_named_by(json);
  const std::string name = text_or(json, "name");
  const auto found = std::ranges::find_if(
      slot.meshes, [&](const Deformable& mesh) { return mesh.skin == skin && mesh.name == name; });
  return found != slot.meshes.end() ? &*found : nullptr;
}

}  // namespace

void read_ffd(JsonReader json, Animation& animation, Reading& reading) {
  const Slot* slot = find_by_id(reading.slots, text_or(json, "slot"));
  const Deformable* keyed = slot != nullptr ? keyed_mesh(json, *slot, reading) : nullptr;
  if (keyed == nullptr) {
    reading.lose(unknown_target, text_or(json, "slot") + "/" + text_or(json, "name"));
    return;
  }
  const Timeline timeline =
      read_timeline(json, "frame", animation.timing, Tweens::followed, reading.project.losses);
  for (const Deformable& mesh : slot->meshes) {
    if (mesh.shape == keyed->shape) {
      reading.project.offsets.add(std::uint64_t{timeline.frames.size()} * mesh.influences.size());
      key_shapes(timeline, mesh, reading.character.geometries[mesh.geometry], animation.clip);
    }
  }
}

}  // namespace pliant::dragonbones
