// Which of a scene's items hang on which.
#pragma once

#include <string>
#include <vector>

#include "character/scene.hpp"

namespace pliant {

// The item that it hangs on, then the one that that hangs on, and so on. The list ends before a
// name that is missing, and before an item that would come twice.
std::vector<const SceneItem*> hosts_of(const Scene& scene, const SceneItem& item);

// The id of the item that has the aim's target.
const std::string& aimed_item(const Aim& aim);

// A prop sees only its host's bones and the props beside it. So an item that hangs on another can
// aim only at a bone of that one, and no other can aim at it.
bool is_within_reach(const Scene& scene, const SceneItem& item, const Aim& aim);

// Throws Error for a host that is missing, a cycle, and an aim that is out of reach.
void require_sound_hanging(const Scene& scene);

}  // namespace pliant
