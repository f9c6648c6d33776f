// What the editor has open.
#pragma once

#include <optional>

#include <pliant/character.hpp>

#include "character/scene.hpp"
#include "edit/plan/plan_edits.hpp"

namespace pliant::edit {

// With a scene, the character is that scene staged, and is made anew after each edit.
struct Document {
  Character character;
  std::optional<Scene> scene;
  PlanEdits plan;
};

}  // namespace pliant::edit
