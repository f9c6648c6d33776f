// What a host can ask of the editor by name. Each folder of this room has a table of its own, whose
// entries only read their arguments and call plain functions.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <pliant/character.hpp>

#include "character/json/reader.hpp"
#include "character/scene.hpp"

namespace pliant::edit {

class Preview;
struct PlanEdits;

// What an operation works on. If it throws Error, or leaves the character unsound, all that was not
// committed is taken back, so it needn't clean up.
struct Edit {
  Character& character;
  Scene* scene;  // if a scene is open, edit this and not the character
  PlanEdits& plan;
  JsonReader arguments;
  std::span<const std::byte> data;  // what JSON would carry badly: a file, or a parcel's assets
  const Preview& preview;           // as it stood before this operation

  Json result;
  std::vector<std::string> notes;  // for the user, a line each
};

enum class Needs {
  sound_character,
  // The same, and it changes only the numbers in geometries, to sound ones. That spares a brush the
  // check.
  only_geometry,
  scene,
  nothing,  // it works on either document, and may mend an unsound one
};

struct Operation {
  std::string_view name;
  void (*run)(Edit& edit);
  Needs needs = Needs::sound_character;
};

// What a query looks at. It changes no document.
struct Question {
  const Character& character;
  const Scene* scene;
  const PlanEdits& plan;
  JsonReader arguments;
  Preview& preview;
  std::vector<std::byte>& data;  // sent back beside the answer
};

struct Query {
  std::string_view name;
  Json (*answer)(Question& question);
  bool needs_sound = true;
};

struct Commands {
  std::vector<Operation> operations;
  std::vector<Query> queries;
};

// Both throw Error for a name that no table has.
const Operation& find_operation(std::string_view name);
const Query& find_query(std::string_view name);

Commands general_commands();
Commands view_commands();
Commands plan_commands();
Commands part_commands();
Commands bone_commands();
Commands mesh_commands();
Commands weight_commands();
Commands deform_commands();
Commands animate_commands();
Commands control_commands();
Commands dress_commands();
Commands scene_commands();

}  // namespace pliant::edit
