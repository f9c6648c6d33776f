// Edits of plain values and lists, anywhere in a document, by the keys of its file format. A path
// is keys and indices from the top level: ["clips", 2, "cues"].
#pragma once

#include <functional>

#include "edit/command.hpp"

namespace pliant::edit {

// Calls change() on what the path leads to, and reads that back into the document. What the file
// would leave out comes as null.
void patch(Edit& edit, JsonReader path, const std::function<void(Json&)>& change);

// Lays the members of `values` over an object's. A null one goes back to its default.
void merge_members(Json& object, JsonReader values);

// Null becomes an empty list. Throws Error for anything else.
JsonArray& as_list(Json& json);

}  // namespace pliant::edit
