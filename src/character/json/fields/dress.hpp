// The keys of outfits, expressions and props.
#pragma once

#include "character/json/fields/common.hpp"

namespace pliant::fields {

void describe(auto& json, Of<Outfit> auto& outfit) {
  json.required("id", outfit.id);
  json.optional("group", outfit.group);
  json.optional("worn", outfit.worn);
}

void describe(auto& json, Of<Expression> auto& expression) {
  json.required("id", expression.id);
  json.optional("group", expression.group);
  json.optional("locks", expression.locks);
  json.optional("values", expression.values);
}

void describe(auto& json, Of<PartPlace> auto& place) {
  json.required("part", place.part);
  json.required("over", place.over);
}

void describe(auto& json, Of<Aim> auto& aim) {
  json.required("constraint", aim.constraint);
  json.optional("at", aim.prop);
  json.optional("bone", aim.bone);
}

// How a prop or a scene's item starts.
void describe_start(auto& json, auto& instance) {
  json.optional("clip", instance.clip);
  json.optional("pose", instance.pose);
  json.optional("outfits", instance.outfits);
  json.optional("expressions", instance.expressions);
  json.optional("props", instance.props);
  json.optional("aims", instance.aims);
}

void describe(auto& json, Of<Prop> auto& prop) {
  json.spread();
  json.required("id", prop.id);
  json.required("rig", prop.rig);
  json.optional("bone", prop.bone);
  json.inlined(prop.offset);
  json.optional("inherit_rotation", prop.inherit_rotation);
  json.optional("inherit_scale", prop.inherit_scale);
  json.optional("skin", prop.skin);
  json.optional("group", prop.group);
  json.optional("attached", prop.attached);
  json.optional("over", prop.over);
  json.optional("places", prop.places);
  describe_start(json, prop);
}

}  // namespace pliant::fields
