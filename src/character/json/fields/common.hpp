// Each describe() lists the keys of one struct, in the order that they are written. The reader and
// the writer both follow it, so the two can't drift apart. `json` has these:
//
//   required(key, value)   optional(key, value)   left out of the text while it has its default
//   inlined(value)         the keys of another struct, among this one's
//   spread()               a line for each key, when written
//
// Further arguments go on to the describe() of a list's items.
#pragma once

#include <concepts>
#include <type_traits>

#include <pliant/character.hpp>

#include "character/names.hpp"

namespace pliant::fields {

// The type itself when reading, and const when writing.
template <typename Value, typename Type>
concept Of = std::same_as<std::remove_const_t<Value>, Type>;

void describe(auto& json, Of<Rect> auto& rect) {
  json.optional("x", rect.x);
  json.optional("y", rect.y);
  json.required("width", rect.width);
  json.required("height", rect.height);
}

void describe(auto& json, Of<Transform> auto& transform) {
  json.optional("x", transform.x);
  json.optional("y", transform.y);
  json.optional("rotation", transform.rotation);
  json.optional("scale_x", transform.scale_x);
  json.optional("scale_y", transform.scale_y);
  json.optional("shear_x", transform.shear_x);
  json.optional("shear_y", transform.shear_y);
}

}  // namespace pliant::fields
