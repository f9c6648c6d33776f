// The exports that bring some of Pliant along. The request's files have that in kit/, which is laid
// out as the program's folder share/pliant.
#pragma once

#include "workshop/message.hpp"

namespace pliant::workshop {

// Both write into the working folder, and give the job's result.
Json write_game(const Character& character, JsonReader fields);
Json write_package(const Character& character, JsonReader fields);

}  // namespace pliant::workshop
