#include "character/skeleton.hpp"

#include <ranges>

#include "runtime/bones/matrices.hpp"

namespace pliant {

Skeleton make_skeleton(std::span<const Bone> bones) {
  std::map<std::string_view, const Bone*> by_id;
  for (const Bone& bone : bones) {
    by_id[bone.id] = &bone;
  }

  Skeleton skeleton;
  for (const Bone& bone : bones) {
    std::vector<const Bone*> missing;
    for (const Bone* next = &bone; next != nullptr && !skeleton.index_of.contains(next->id);
         next = next->parent.empty() ? nullptr : by_id.at(next->parent)) {
      missing.push_back(next);
    }
    for (const Bone* added : missing | std::views::reverse) {
      const int parent = added->parent.empty() ? -1 : skeleton.index_of.at(added->parent);

      skeleton.index_of[added->id] = static_cast<int>(skeleton.bones.size());
      skeleton.bones.push_back(added);
      skeleton.parents.push_back(parent);
      skeleton.rest.push_back(
          bone_matrix(parent < 0 ? Affine{} : skeleton.rest[parent], added->rest, added->inherit));
      skeleton.to_bone.push_back(inverse(skeleton.rest.back()));
      skeleton.tips.push_back({added->length.value_or(0), 0});
      if (parent >= 0 && !skeleton.bones[parent]->length && skeleton.tips[parent] == Vec2{}) {
        skeleton.tips[parent] = {added->rest.x, added->rest.y};
      }
    }
  }
  return skeleton;
}

}  // namespace pliant
