// The keys of what is drawn.
#pragma once

#include "character/json/fields/common.hpp"

namespace pliant::fields {

void describe(auto& json, Of<Part> auto& part) {
  json.required("id", part.id);
  json.optional("name", part.name);
  json.optional("red", part.color.red);
  json.optional("green", part.color.green);
  json.optional("blue", part.color.blue);
  json.optional("opacity", part.color.opacity);
  json.optional("variant", part.variant);
  json.optional("blend", part.blend);
  json.optional("mask", part.mask);
}

void describe(auto& json, Of<Mesh> auto& mesh) {
  json.required("part", mesh.part);
  json.optional("variant", mesh.variant);
  json.optional("outfit", mesh.outfit);
  json.optional("extra", mesh.extra);
  json.optional("depth", mesh.depth);
  json.optional("geometry", mesh.geometry);
  json.optional("art", mesh.art);
  json.optional("uvs", mesh.uvs);
}

void describe(auto& json, Of<Art> auto& art) {
  json.required("id", art.id);
  json.file("file", art);
  json.optional("origin", art.origin);
}

void describe(auto& json, Of<Deform> auto& deform) {
  json.required("id", deform.id);
  json.optional("offsets", deform.offsets);
}

void describe(auto& json, Of<Geometry> auto& geometry) {
  json.spread();
  json.required("id", geometry.id);
  json.vertices("vertices", geometry);  // each {"x", "y", "weights": {BONE: WEIGHT}}
  json.optional("triangles", geometry.triangles);
  json.optional("deforms", geometry.deforms);
}

void describe(auto& json, Of<Outline> auto& outline) {
  json.optional("width", outline.width);
  json.optional("color", outline.color);  // "#rrggbb" or "#rrggbbaa"
}

}  // namespace pliant::fields
