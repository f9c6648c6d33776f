// The faults of a rig that plays, but not as was meant; and check() on constraints and dress.
#include "character/diagnose.hpp"

#include <gmock/gmock.h>

#include <pliant/bake.hpp>

#include "support/characters.hpp"

namespace pliant {
namespace {

// The two-bone arm with a clip, a prop, and IK to a target at its tip.
Character reaching_arm() {
  Character arm = two_bone_arm();
  arm.bones.push_back({.id = "target", .rest = {160, 0}});
  arm.constraints = {{"reach", Ik{}, {"upper", "lower"}, "target"}};
  arm.clips = {{"point", 1, LoopMode::loop, {{{"target", Property::y}, {{0, 0}, {1, 60}}}}}};
  arm.parameters = {{"speed"}};
  arm.outfits = {{"coat"}};
  arm.rigs = {two_bone_arm()};
  arm.rigs[0].id = "stick";
  arm.props = {{.id = "stick", .rig = "stick", .bone = "lower"}};
  return arm;
}

std::vector<Finding> all_findings(const Character& character) {
  const std::vector<Finding> findings = check(character);
  return findings.empty() ? diagnose(character, bake(character).rig) : findings;
}

// The codes of what a change to the arm brings, with ? after each warning.
std::string symptoms_after(void (*change)(Character&)) {
  Character character = reaching_arm();
  change(character);
  std::string codes;
  for (const Finding& finding : all_findings(character)) {
    EXPECT_FALSE(finding.subject.empty() || finding.cause.empty() || finding.remedy.empty());
    codes += (codes.empty() ? "" : " ") + finding.code +
             (finding.severity == Severity::warning ? "?" : "");
  }
  return codes;
}

#define EXPECT_SHOWS(codes, ...) EXPECT_EQ(symptoms_after([](Character& c) { __VA_ARGS__; }), codes)

Geometry& strip(Character& character) { return character.geometries[0]; }
Constraint& reach(Character& character) { return character.constraints[0]; }

TEST(Symptom, ThereIsNoneInASoundArm) { EXPECT_SHOWS("", c.strength = 1); }

TEST(Symptom, ThePolygonStaysRigid) {
  EXPECT_SHOWS("rigid-geometry?", c.props.clear(), strip(c).weights.assign(7, {{"upper", 1}}));
  EXPECT_SHOWS("", c.bones.push_back({.id = "muzzle", .parent = "lower", .rest = {40}}));
}

TEST(Symptom, SomeVerticesDoNotFollow) {
  EXPECT_SHOWS("unbound-vertex", strip(c).weights[2].clear());
  EXPECT_SHOWS("length-mismatch", strip(c).weights.pop_back());
  EXPECT_SHOWS("stray-vertex?", strip(c).weights[2] = {{"target", 1}});
}

TEST(Symptom, ItIsDistortedBeforeItMoves) {
  EXPECT_SHOWS(
      "normalised-uvs?",
      c.meshes[0].uvs = {{0, 0}, {0.5F, 0}, {1, 0}, {1, 1}, {0.5F, 1}, {0, 1}, {0.5F, 0.5F}});
  EXPECT_SHOWS(
      "folded-uvs?",
      c.meshes[0].uvs = {{80, 0}, {0, 0}, {160, 0}, {160, 40}, {80, 40}, {0, 40}, {80, 20}});
  EXPECT_SHOWS("misplaced-art?", c.art[0].origin = {300, 200});
}

TEST(Symptom, TheElbowBendsBadly) {
  EXPECT_SHOWS("hard-joint?",
               strip(c).weights[1] = strip(c).weights[4] = strip(c).weights[6] = {{"upper", 1}});
  EXPECT_SHOWS("coarse-joint?",
               strip(c).vertices[1].x = strip(c).vertices[4].x = strip(c).vertices[6].x = 20);
}

TEST(Symptom, ABoneIsNotInItsChain) {
  EXPECT_SHOWS("broken-chain", reach(c).bones = {"lower", "upper"});
  EXPECT_SHOWS("missing-reference", reach(c).bones = {"upper", "lowr"});
}

TEST(Symptom, IkHasNoEffect) {
  EXPECT_SHOWS("constraint-off?", reach(c).mix = 0);
  EXPECT_SHOWS("constraint-off?", c.strength = 0);
  EXPECT_SHOWS("", reach(c).mix = 0,
               c.clips[0].tracks.push_back({{"reach", Property::mix}, {{0, 1}}}));
  EXPECT_SHOWS("missing-reference", reach(c).target = "none");
  EXPECT_SHOWS("target-in-chain?", c.bones[2].parent = "upper");
  EXPECT_SHOWS("zero-length?", c.bones[1].length = 0, strip(c).weights[6] = {{"lower", 1}});
  EXPECT_SHOWS("constraint-overridden?",
               c.constraints.push_back({"later", Ik{}, {"upper", "lower"}, "target"}));
}

TEST(Symptom, TheRestPoseOrAClipIsOverwritten) {
  EXPECT_SHOWS("rest-overwritten?", c.bones[2].rest = {100, 60});
  EXPECT_SHOWS("track-overridden?",
               c.clips[0].tracks.push_back({{"lower", Property::rotation}, {{0, 9}}}));
}

TEST(Check, ConstraintsMustMakeSense) {
  EXPECT_SHOWS("constraint-bones", reach(c).bones.clear());
  EXPECT_SHOWS("constraint-bones", reach(c).rule = LookAt{});
  EXPECT_SHOWS("needless-target", reach(c).rule = Spring{});
  EXPECT_SHOWS("bad-number", reach(c).mix = 2);
  EXPECT_SHOWS("bad-number", reach(c) = {"limit", LimitRotation{9, 8}, {"upper"}});
  EXPECT_SHOWS("bad-number", reach(c) = {"spring", Spring{.stiffness = -1}, {"upper"}});
  EXPECT_SHOWS("path-points", reach(c).rule = FollowPath{.closed = true}, reach(c).target = "arm");
  EXPECT_SHOWS("missing-reference", reach(c).outfits = {"none"});
}

TEST(Check, TheAnimatorMustMakeSense) {
  EXPECT_SHOWS("blend-points", c.blends = {{"mix", "speed"}});
  EXPECT_SHOWS("blend-points", c.blends = {{"mix", "speed", "", {{"mix"}}}});
  EXPECT_SHOWS("blend-points", c.blends = {{"mix", "speed", "", {{"point"}, {"point"}}}});
  EXPECT_SHOWS("duplicate-id", c.blends = {{"point", "speed", "", {{"point"}}}});
  EXPECT_SHOWS("missing-reference", c.layers = {{.id = "a", .states = {{"a"}}},
                                                {.id = "b", .transitions = {{"", "a", {}, 1}}}});
  EXPECT_SHOWS("instant-transition?",
               c.layers = {{.id = "a", .states = {{"a"}, {"b"}}, .transitions = {{"a", "b"}}}});
  EXPECT_SHOWS("missing-reference", c.clips[0].sequences = {{.steps = {{"none", 1}}}});
  EXPECT_SHOWS("negative-duration", c.clips[0].sequences = {{.steps = {{"", -1}}}});
  EXPECT_SHOWS("long-sequence", c.clips[0].sequences = {{.steps = {{"", 5e-6F}}}});
  EXPECT_SHOWS("empty-cue?", c.clips[0].cues = {{}});
  EXPECT_SHOWS("needless-target", c.poses = {{"a", {{{"upper", Property::flip_x}, 1}}}});
  EXPECT_SHOWS("bad-sound", c.sounds = {{"noise", std::vector<std::byte>(99)}});
}

TEST(Check, DressMustMakeSense) {
  EXPECT_SHOWS("", c.meshes.push_back({.part = "arm", .art = "skin", .outfit = "coat"}));
  EXPECT_SHOWS(
      "missing-reference",
      c.meshes.push_back({.part = "arm", .variant = "fist", .art = "skin", .outfit = "coat"}));
  EXPECT_SHOWS("mask-cycle", c.parts[0].mask = "arm");
  EXPECT_SHOWS("expression-channel", c.expressions = {{"odd", "", {{{"upper", Property::x}, 1}}}});
  EXPECT_SHOWS("missing-reference", c.props[0].rig = "none");
  EXPECT_SHOWS("missing-reference", c.props[0].clip = "point");
  EXPECT_SHOWS("missing-reference", c.props[0].aims = {{"reach", "", "target"}});
  EXPECT_SHOWS("missing-reference", c.poses = {{"a", {{{"stick", Property::pose}, 0, "none"}}}});
}

TEST(Check, NamesTheRigThatAFaultLiesInAndLimitsHowDeepTheyGo) {
  Character character = reaching_arm();
  character.rigs[0].bones[1].parent = "lower";
  EXPECT_EQ(check(character).at(0).subject, "rig \"stick\", bone \"lower\"");

  Character nested = {.canvas = {0, 0, 1, 1}, .id = "doll"};
  for (int depth = 1; depth <= 9; ++depth) {
    EXPECT_NO_THROW(bake(nested));
    nested.rigs = {Character(nested)};
    nested.props = {{.id = "doll", .rig = "doll"}};
  }
  EXPECT_EQ(check(nested).at(0).code, "deep-props");
}

}  // namespace
}  // namespace pliant
