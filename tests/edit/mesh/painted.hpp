// Characters whose art shows any slip of a mesh, and pictures of them.
#pragma once

#include <array>

#include <pliant/character.hpp>

#include "edit/session.hpp"

namespace pliant::edit {

// Each is one part, "arm", on the bones "upper" and "lower", with the deform "bulge" and the clip
// "bend", which keys both.
enum class ArmKind {
  plain,       // a rounded limb with a hole, on a strip
  dressed,     // an outfit's mesh follows, with other art of the same size
  odd_sleeve,  // the same, but the art is of another size
  in_atlas,    // turned and scaled, beside other paint, with local weights and a local deform
  on_sheet,    // its vertices are listed elsewhere than its bones carry them
  warped,      // its UVs stretch the art unevenly
};
inline constexpr std::array arm_kinds = {ArmKind::plain,    ArmKind::dressed,  ArmKind::odd_sleeve,
                                         ArmKind::in_atlas, ArmKind::on_sheet, ArmKind::warped};

Character painted_arm(ArmKind kind = ArmKind::plain);

// A view of the kinds that have an outfit.
inline constexpr const char* in_coat = R"({"outfits": {"coat": true}})";

// As the view, given as JSON, shows it at the end of its clip.
Image picture_of(Session& session, const char* view = "{}");

// The most that any premultiplied channel differs, of 255.
int largest_difference(const Image& a, const Image& b);

// Of the first geometry, as the view shows it at the end of its clip.
std::vector<Vec2> shown_vertices(Session& session, const char* view = "{}");

// Each vertex has one to four positive weights on different bones, and they sum to 1.
void expect_tidy_weights(const Character& character);

JsonObject dab_at(Vec2 at, float radius, float strength = 1, Vec2 by = {});
JsonObject joined(JsonObject first, const JsonObject& second);

}  // namespace pliant::edit
