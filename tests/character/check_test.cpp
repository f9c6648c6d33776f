#include "character/check.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>

#include <pliant/error.hpp>

#include "character/still.hpp"
#include "support/full_character.hpp"

namespace pliant {
namespace {

using testing::HasSubstr;
using testing::StrEq;
using testing::ThrowsMessage;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();

// The codes of what a change to a sound character brings, with ? after each warning.
std::string codes_after(void (*change)(Character&)) {
  Character character = full_character();
  change(character);
  std::string codes;
  for (const Finding& finding : check(character)) {
    EXPECT_FALSE(finding.subject.empty() || finding.cause.empty() || finding.remedy.empty());
    codes += codes.empty() ? "" : " ";
    codes += finding.code;
    codes += finding.severity == Severity::warning ? "?" : "";
  }
  return codes;
}

#define EXPECT_FINDS(codes, ...) EXPECT_EQ(codes_after([](Character& c) { __VA_ARGS__; }), codes)

Geometry& square(Character& character) { return character.geometries[0]; }
std::vector<Track>& tracks(Character& character) { return character.clips[0].tracks; }
std::vector<Key>& keys(Character& character) { return tracks(character)[0].keys; }
Grid& grid(Character& character) { return character.grids[0]; }

template <typename Thing>
Thing& repeat_first(std::vector<Thing>& things) {
  return things.emplace_back(Thing(things.front()));
}

TEST(Check, SoundCharactersHaveNoFindings) {
  EXPECT_TRUE(check(full_character()).empty());
  EXPECT_TRUE(check(still_character(Image(5, 3))).empty());
  EXPECT_TRUE(check({.canvas = {0, 0, 1, 1}}).empty());
}

TEST(Check, IdsAndNamesMustBeGivenAndUnique) {
  EXPECT_FINDS("empty-id", c.bones.emplace_back());
  EXPECT_FINDS("empty-id", c.clips[0].name = "");
  EXPECT_FINDS("empty-id", repeat_first(c.meshes).variant = "");
  EXPECT_FINDS("duplicate-id", repeat_first(c.bones));
  EXPECT_FINDS("duplicate-id", repeat_first(c.parts));
  EXPECT_FINDS("duplicate-id", repeat_first(c.art));
  EXPECT_FINDS("duplicate-id", repeat_first(c.geometries));
  EXPECT_FINDS("duplicate-id", repeat_first(c.controls));
  EXPECT_FINDS("duplicate-id", repeat_first(c.grids));
  EXPECT_FINDS("duplicate-id", repeat_first(c.clips));
  EXPECT_FINDS("duplicate-id", repeat_first(square(c).deforms));
  EXPECT_FINDS("duplicate-name", c.bones.push_back({.id = "twin", .name = "root"}));
  EXPECT_FINDS("", c.bones[0].name = "root");
  EXPECT_FINDS("duplicate-name", c.parts[0].name = "Hand");
  EXPECT_FINDS("duplicate-mesh", repeat_first(c.meshes));
  EXPECT_FINDS("duplicate-track", repeat_first(tracks(c)));
  EXPECT_FINDS("bad-text", c.bones[0].name = std::string("a\0b", 3));
  EXPECT_FINDS("bad-text", c.clips[0].name = "caf\xE9");
}

TEST(Check, EveryReferenceMustResolve) {
  EXPECT_FINDS("missing-reference", c.bones[0].parent = "none");
  EXPECT_FINDS("missing-reference", repeat_first(c.meshes).part = "none");
  EXPECT_FINDS("missing-reference", c.meshes[1].art = "none");
  EXPECT_FINDS("missing-reference", c.meshes[2].geometry = "none");
  EXPECT_FINDS("missing-reference", square(c).weights.assign(4, {{"none", 1}}));
  EXPECT_FINDS("missing-reference", grid(c).axes[0].control = "none");
  EXPECT_FINDS("missing-reference", grid(c).poses[0][0].channel = {"none", Property::opacity});
  // Each of these is the id of another kind of thing.
  EXPECT_FINDS("missing-reference", tracks(c)[1].channel.target = "bulge");
  EXPECT_FINDS("missing-reference", tracks(c)[2].channel.target = "lean");
  EXPECT_FINDS("missing-reference", tracks(c)[3].channel.target = "arm");
}

TEST(Check, KeysMayOutliveTheirBone) {
  EXPECT_FINDS("missing-bone?", tracks(c)[0].channel.target = "hand");
  EXPECT_FINDS("missing-bone?", grid(c).poses[0][0].channel = {"none", Property::x});
  EXPECT_FINDS("missing-reference", tracks(c)[0].channel.target = "");
}

TEST(Check, NumbersMustBeFiniteAndOfASensibleSize) {
  EXPECT_FINDS("bad-number", c.bones[1].rest.shear_y = not_a_number);
  EXPECT_FINDS("bad-number", c.bones[0].length = infinity);
  EXPECT_FINDS("bad-number", c.canvas.x = std::numeric_limits<int>::max());
  EXPECT_FINDS("bad-number", c.art[0].origin.y = -1e9F);
  EXPECT_FINDS("bad-number", square(c).vertices[1].x = not_a_number);
  EXPECT_FINDS("bad-number", square(c).deforms[0].offsets[1].y = infinity);
  EXPECT_FINDS("bad-number", c.meshes[2].uvs[0].x = not_a_number);
  EXPECT_FINDS("bad-number", c.controls[0].rest = not_a_number);
  EXPECT_FINDS("bad-number", grid(c).axes[0].stops[1] = infinity);
  EXPECT_FINDS("bad-number", grid(c).poses[0][0].value = infinity);
  EXPECT_FINDS("bad-number", c.clips[0].duration = not_a_number);
  EXPECT_FINDS("bad-number", keys(c)[1].time = not_a_number);
  EXPECT_FINDS("bad-number", keys(c)[1].value = 1e20F);
  EXPECT_FINDS("bad-number", keys(c)[0].arrive.y = infinity);
  EXPECT_FINDS("bad-color", c.parts[0].color.green = 255);
  EXPECT_FINDS("bad-color", c.parts[0].color.opacity = not_a_number);
}

TEST(Check, BonesMustFormTreesThatCanBeInverted) {
  EXPECT_FINDS("parent-cycle", c.bones[1].parent = "arm");
  EXPECT_FINDS("parent-cycle", c.bones[1].parent = "root");
  EXPECT_FINDS("flat-bone", c.bones[0].rest.scale_y = 0);
  EXPECT_FINDS("flat-bone", c.bones[0].rest = {.shear_x = 90});
  EXPECT_FINDS("flat-bone flat-bone", c.bones[1].rest.scale_x = 0);
  EXPECT_FINDS("bad-number", c.bones[0].rest.scale_x = c.bones[1].rest.scale_x = 1e5F);
  EXPECT_FINDS("", c.bones[0].rest.scale_x = -1);
  EXPECT_FINDS("", c.bones.push_back({.id = "unweighted", .rest = {.scale_x = 0}}));
}

TEST(Check, GeometryMustBeWhole) {
  // Once for each mesh that would draw on it.
  EXPECT_FINDS("empty-geometry empty-geometry empty-geometry", square(c).triangles.clear());
  EXPECT_FINDS("bad-index", square(c).triangles[1][2] = 4);
  EXPECT_FINDS("length-mismatch", square(c).weights.pop_back());
  EXPECT_FINDS("length-mismatch", square(c).deforms[0].offsets.clear());
  EXPECT_FINDS("length-mismatch", c.meshes[2].uvs.emplace_back());
  EXPECT_FINDS("unbound-vertex", square(c).weights[0].clear());
  EXPECT_FINDS("negative-weight", square(c).weights[0] = {{"root", 2}, {"arm", -1}});
  EXPECT_FINDS("weight-sum", square(c).weights[0][0].weight = 0.98F);
  EXPECT_FINDS("weight-sum", square(c).weights[0][0].weight = not_a_number);
  EXPECT_FINDS("", square(c).weights[0].assign(3, {"root", 0.33F}));
  EXPECT_FINDS("many-influences?", square(c).weights[0].assign(5, {"root", 0.2F}));
  EXPECT_FINDS("flat-triangle?", square(c).triangles.push_back({0, 1, 1}));
  EXPECT_FINDS("flipped-triangle?", square(c).triangles.push_back({0, 2, 1}));
  EXPECT_FINDS("", square(c).triangles = {{0, 2, 1}, {0, 3, 2}});
}

TEST(Check, WhatIsDrawnMustBeThere) {
  EXPECT_FINDS("empty-canvas", c.canvas.height = 0);
  EXPECT_FINDS("large-canvas", c.canvas.width = max_picture_side + 1);
  EXPECT_FINDS("empty-art", c.art[0].image = {});
  EXPECT_FINDS("large-art", c.art[0].image = Image(1, max_picture_side + 1));
  EXPECT_FINDS("length-mismatch", c.art[0].image.values.pop_back());
  EXPECT_FINDS("uv-outside?", c.meshes[2].uvs[1].x = 9);
  EXPECT_FINDS("unused-art?", repeat_first(c.art).id = "spare");
  EXPECT_FINDS("unused-geometry?", repeat_first(c.geometries).id = "spare");
  EXPECT_FINDS("unknown-variant?", c.parts[0].variant = "fist");
  EXPECT_FINDS("unknown-variant?", tracks(c)[1].keys[0].name = "open");
  EXPECT_FINDS("", c.parts[0].variant = "");
}

TEST(Check, ClipsMustRunForwards) {
  EXPECT_FINDS("negative-duration", c.clips[0].duration = -1);
  EXPECT_FINDS("empty-track", keys(c).clear());
  EXPECT_FINDS("key-order", keys(c)[0].time = 0.6F);
  EXPECT_FINDS("", keys(c)[0].time = keys(c)[1].time);
  EXPECT_FINDS("bezier-handle", keys(c)[0].leave.x = 1.1F);
  EXPECT_FINDS("bezier-handle", keys(c)[0].arrive.x = -0.1F);
  EXPECT_FINDS("key-outside?", keys(c)[2].time = 2);
  EXPECT_FINDS("key-outside?", keys(c)[0].time = -1);
}

TEST(Check, ControlsAndGridsMustFit) {
  EXPECT_FINDS("control-range", c.controls[0].max = -30);
  EXPECT_FINDS("control-rest", c.controls[0].rest = 46);
  EXPECT_FINDS("grid-axes", grid(c).axes.clear());
  EXPECT_FINDS("grid-axes", repeat_first(grid(c).axes); grid(c).poses.resize(4));
  EXPECT_FINDS("grid-stops", grid(c).axes[0].stops = {5, 5});
  EXPECT_FINDS("grid-stops", grid(c).axes[0].stops.pop_back(); grid(c).poses.pop_back());
  EXPECT_FINDS("grid-poses", grid(c).poses.emplace_back());
  EXPECT_FINDS("grid-channel", grid(c).poses[1] = {{{"hand", Property::variant}}});
  EXPECT_FINDS("grid-channel", grid(c).poses[1] = {{{"lean", Property::value}}});
}

TEST(Check, AGridHasAtMostFourAxes) {
  Character character = full_character();
  for (const std::string id : {"b", "c", "d", "e"}) {
    EXPECT_TRUE(check(character).empty());
    character.controls.push_back({.id = id});
    grid(character).axes.push_back({id, {0, 1}});
    grid(character).poses.resize(grid(character).poses.size() * 2);
  }
  EXPECT_THAT([&] { require_sound(character); }, ThrowsMessage<Error>(HasSubstr("has 5 axes")));
}

TEST(Check, VerticesWithOneFaultMakeOneFinding) {
  Character character = full_character();
  square(character).weights.assign(4, {{"root", -1}, {"arm", -1}, {"arm", 3}});
  square(character).weights[0] = {{"root", 1}};
  const std::vector<Finding> findings = check(character);
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].subject, "geometry \"square\"");
  EXPECT_EQ(findings[0].cause, "vertex 1 (and 2 more) has a negative weight");
}

TEST(Check, RequiringSoundnessThrowsTheFirstErrorAndNoWarning) {
  Character character = full_character();
  character.parts[0].variant = "unknown";
  EXPECT_NO_THROW(require_sound(character));
  character.bones.push_back({.id = "ring", .parent = "ram"});
  EXPECT_THAT([&] { require_sound(character); },
              ThrowsMessage<Error>(StrEq(R"(bone "ring": refers to bone "ram", )"
                                         R"(which does not exist; did you mean "arm"?)")));
}

// This would overflow the stack of a recursive check, and stall a quadratic one.
TEST(Check, AVeryLongChainOfBonesIsFollowedToItsEnd) {
  constexpr int count = 100'000;
  Character character = {.canvas = {0, 0, 1, 1}};
  for (int i = 0; i < count; ++i) {
    character.bones.push_back({.id = std::to_string(i), .parent = std::to_string(i + 1)});
  }
  character.bones.back().parent = "0";
  const std::vector<Finding> findings = check(character);
  ASSERT_EQ(findings.size(), 2U);
  EXPECT_EQ(findings[0].code, "parent-cycle");
  EXPECT_EQ(findings[1].code, "too-large");
}

TEST(StillCharacter, ItsQuadAndCanvasAreThePicture) {
  const Image picture(5, 3, {1, 2, 3, 4});
  const Character still = still_character(picture);
  EXPECT_EQ(still.canvas, (Rect{0, 0, 5, 3}));
  EXPECT_EQ(still.art.at(0).image, picture);
  EXPECT_EQ(still.geometries.at(0).vertices, (std::vector<Vec2>{{0, 0}, {5, 0}, {5, 3}, {0, 3}}));
}

}  // namespace
}  // namespace pliant
