#include "rigger/planner/planner.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include <pliant/error.hpp>

#include "pixels/resize.hpp"
#include "puppets.hpp"
#include "rigger/plan_json.hpp"
#include "sample.hpp"

namespace pliant {
namespace {

using namespace puppets;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::ThrowsMessage;

// At or above this, a limb was traced standing clear of the body, or a person placed the joint.
constexpr float clear_confidence = 0.7F;

Vec2 at(const Plan& plan, const std::string& name) { return plan.landmarks.at(name).at; }

float confidence(const Plan& plan, const std::string& name) {
  return plan.landmarks.at(name).confidence;
}

void expect_near(const Plan& plan, const Landmarks& truth, float tolerance) {
  for (const auto& [name, landmark] : truth) {
    ASSERT_TRUE(plan.landmarks.contains(name)) << name;
    const Vec2 found = at(plan, name);
    EXPECT_LE(distance(found, landmark.at), tolerance)
        << name << ": " << found.x << ", " << found.y;
  }
}

void expect_clear(const Plan& plan, std::initializer_list<std::string> joints, bool clear) {
  for (const std::string& joint : joints) {
    for (const char* side : {"_left", "_right"}) {
      EXPECT_EQ(confidence(plan, joint + side) >= clear_confidence, clear) << joint << side;
    }
  }
}

// What plan.hpp promises.
void expect_valid(const Plan& plan) {
  for (const auto& [name, landmark] : plan.landmarks) {
    EXPECT_TRUE(std::isfinite(landmark.at.x) && std::isfinite(landmark.at.y)) << name;
    EXPECT_TRUE(landmark.confidence >= 0 && landmark.confidence <= 1) << name;
  }
  if (plan.kind != BodyKind::creature) {
    EXPECT_THAT(plan.axis, IsEmpty());
    for (const char* name : {"head_top", "chin", "neck", "shoulder_left", "shoulder_right"}) {
      EXPECT_TRUE(plan.landmarks.contains(name)) << name;
    }
    return;
  }
  EXPECT_GE(plan.axis.size(), 4U);
  EXPECT_LE(plan.axis.size(), 30U);
  for (int i = 0; i < std::ssize(plan.axis); ++i) {
    EXPECT_TRUE(plan.landmarks.contains(plan.axis[i].landmark));
    EXPECT_LT(plan.axis[i].parent, i);
    EXPECT_EQ(plan.axis[i].parent < 0, i == 0);
  }
}

Image bust() { return cropped(person({.upper_arm = 4, .forearm = 0}).image, {0, 0, 480, 230}); }

Plan through_file(const Image& image, const Plan& plan) {
  return plan_figure(image, corrections_from_json(to_json(plan)));
}

TEST(Planner, TracesLimbsThatStandClear) {
  for (const Stance stance :
       {Stance{}, Stance{90, 90, 3}, Stance{130, 130, 18}, Stance{75, 165, 6}}) {
    SCOPED_TRACE(stance.upper_arm);
    const Puppet puppet = person(stance);
    const Plan plan = plan_figure(puppet.image);
    EXPECT_EQ(plan.kind, BodyKind::biped);
    expect_near(plan, puppet.joints, 14);
    expect_clear(plan, {"elbow", "wrist", "hand", "knee", "ankle", "foot"}, true);
  }
}

TEST(Planner, HandsOnHipsAreFoundButNotClear) {
  const Puppet puppet = person({.upper_arm = 40, .forearm = -35});
  const Plan plan = plan_figure(puppet.image);
  for (const char* name : {"elbow_left", "elbow_right", "wrist_left", "wrist_right"}) {
    EXPECT_LE(distance(at(plan, name), puppet.joints.at(name).at), 20) << name;
  }
  expect_clear(plan, {"elbow", "wrist", "hand"}, false);
}

TEST(Planner, LegsUnderARobeAreDoubtful) {
  Image image = person().image;
  stroke(image, {240, 290}, {240, 395}, 56, shirt);
  const Plan plan = plan_figure(image);
  EXPECT_EQ(plan.kind, BodyKind::biped);
  for (const char* name : {"hip_left", "knee_left", "ankle_right", "foot_right"}) {
    EXPECT_LT(confidence(plan, name), doubtful_confidence) << name;
  }
  EXPECT_GE(confidence(plan, "chin"), doubtful_confidence);
}

TEST(Planner, ABustHasOnlyTheJointsThatAreInThePicture) {
  const Plan plan = plan_figure(bust());
  EXPECT_EQ(plan.kind, BodyKind::bust);
  expect_near(plan, {{"chin", {{240, 112}}}, {"shoulder_left", {{202, 140}}}}, 10);
  for (const char* name : {"hand_left", "hip_left", "knee_right", "ankle_left", "foot_right"}) {
    EXPECT_FALSE(plan.landmarks.contains(name)) << name;
  }
}

TEST(Planner, FindsMikaWhoseTailsAreNotArms) {
  const Plan plan = plan_figure(mika_picture());
  EXPECT_EQ(plan.kind, BodyKind::biped);
  expect_near(plan, {{"head_top", {{400, 100}}}, {"chin", {{400, 455}}}, {"neck", {{400, 492}}}},
              10);
  const Landmarks left = {{"shoulder", {{336, 518}}}, {"elbow", {{278, 590}}},
                          {"wrist", {{220, 660}}},    {"hand", {{180, 708}}},
                          {"hip", {{355, 712}}},      {"knee", {{353, 855}}},
                          {"ankle", {{355, 1005}}},   {"foot", {{349, 1066}}}};
  for (const auto& [joint, truth] : left) {
    expect_near(
        plan, {{joint + "_left", truth}, {joint + "_right", {{800 - truth.at.x, truth.at.y}}}}, 18);
  }
  expect_clear(plan, {"elbow", "wrist", "hand", "knee", "ankle", "foot"}, true);
}

TEST(Planner, AChibiCutAtTheKneesKeepsItsProportions) {
  const Plan plan = plan_figure(cropped(mika_picture(), {0, 0, 800, 880}));
  EXPECT_EQ(plan.kind, BodyKind::bust);
  expect_near(plan, {{"neck", {{400, 492}}}, {"shoulder_left", {{336, 518}}}}, 18);
  expect_near(plan, {{"hip_left", {{355, 712}}}}, 40);
}

TEST(Planner, SizeAndPaddingMakeNoDifference) {
  const Puppet puppet = person();
  Plan plan = plan_figure(cropped(resized(puppet.image, 160, 160), {-200, -10, 400, 300}));
  for (auto& [name, landmark] : plan.landmarks) {
    landmark.at = (landmark.at - Vec2{200, 10}) * 3;
  }
  expect_near(plan, puppet.joints, 14);
}

TEST(Planner, SpecksMoveNoLandmark) {
  const Image clean = person().image;
  Image dusty = clean;
  std::mt19937 random(1);
  for (int i = 0; i < 5000; ++i) {
    Rgba& pixel = dusty.values[random() % dusty.values.size()];
    pixel = pixel.a == 0 ? Rgba{255, 0, 0, 6} : pixel;
  }
  EXPECT_EQ(to_json(plan_figure(dusty)), to_json(plan_figure(clean)));
  disc(dusty, {20, 20}, 3, ink);
  EXPECT_EQ(to_json(plan_figure(dusty)), to_json(plan_figure(clean)));
}

TEST(Planner, AQuadrupedGetsASkeletonIntoEachLimb) {
  const Image image = quadruped();
  const Plan plan = plan_figure(image);
  ASSERT_EQ(plan.kind, BodyKind::creature);
  expect_valid(plan);
  EXPECT_LT(distance(Segment{{130, 140}, {320, 140}}, at(plan, plan.axis[0].landmark)), 12);
  for (const Vec2 tip : {Vec2{120, 300}, {170, 300}, {280, 300}, {330, 300}, {22, 58}}) {
    EXPECT_TRUE(std::ranges::any_of(plan.landmarks, [&](const auto& landmark) {
      return distance(landmark.second.at, tip) < 16;
    })) << tip.x;
  }
  EXPECT_TRUE(std::ranges::any_of(plan.landmarks, [](const auto& landmark) {
    return landmark.second.at.x > 450;
  })) << "the nose";
  for (const auto& [name, landmark] : plan.landmarks) {
    EXPECT_EQ(value_at(image, landmark.at).a, 255) << name;
  }
}

TEST(Planner, ABlobIsACreatureEvenWithAFace) {
  Image image(200, 240);
  stroke(image, {100, 90}, {100, 150}, 70, skin);
  disc(image, {75, 90}, 9, ink);
  disc(image, {125, 90}, 9, ink);
  const Plan plan = plan_figure(image);
  EXPECT_EQ(plan.kind, BodyKind::creature);
  expect_valid(plan);
}

TEST(Planner, OddPicturesGetAValidPlanOfEitherKind) {
  Image noise(150, 150);
  Image dust(900, 900);
  std::mt19937 random(2);
  for (Rgba& pixel : noise.values) {
    const auto byte = [&] { return static_cast<std::uint8_t>(random()); };
    pixel = {byte(), byte(), byte(), byte()};
  }
  Image thread(1500, 1500);
  for (int i = 0; i < thread.width; ++i) {
    thread.at(i, i) = ink;
    dust.values[random() % dust.values.size()] = ink;
  }
  for (const Image& image :
       {Image(1, 1, ink), Image(3000, 1, ink), Image(1, 3000, ink), Image(64, 48, skin),
        Image(9, 9, {0, 0, 0, 40}), noise, dust, thread}) {
    SCOPED_TRACE(std::to_string(image.width) + " x " + std::to_string(image.height));
    for (const BodyKind kind : {BodyKind::biped, BodyKind::creature}) {
      const Plan plan = plan_figure(image, {.kind = kind});
      EXPECT_EQ(plan.kind, kind);
      expect_valid(plan);
    }
  }
}

TEST(Planner, AnEmptyPictureIsAnError) {
  for (const Image& image : {Image(), Image(50, 50), Image(50, 50, {255, 0, 0, 3})}) {
    EXPECT_THAT([&] { plan_figure(image); }, ThrowsMessage<Error>(HasSubstr("empty")));
  }
}

TEST(Corrections, OverrideAndKeepUnknownNames) {
  const Landmarks given = {{"elbow_left", {{150, 190}}}, {"tail_tip", {{5, 6}}}};
  const Plan plan = plan_figure(person().image, {given});
  expect_near(plan, given, 0);
  EXPECT_EQ(confidence(plan, "elbow_left"), 1);
  EXPECT_EQ(confidence(plan, "tail_tip"), 1);
}

TEST(Corrections, HandsAndFeetFollowAlsoInAWholePlan) {
  const Image image = person().image;
  const Vec2 wrist = {225, 220};
  const Vec2 ankle = {330, 400};
  for (Landmarks given : {Landmarks{}, plan_figure(image).landmarks}) {
    given["wrist_left"].at = wrist;
    given["ankle_right"].at = ankle;
    const Plan plan = plan_figure(image, {given});
    EXPECT_LT(distance(at(plan, "hand_left"), wrist), 40);
    EXPECT_LT(distance(at(plan, "foot_right"), ankle), 40);
    EXPECT_LT(confidence(plan, "hand_left"), clear_confidence);
    EXPECT_EQ(to_json(through_file(image, plan)), to_json(plan));
  }
}

TEST(Corrections, AChinOrANeckMovesWhatWasGuessedFromIt) {
  const Image image = bust();
  for (const char* name : {"chin", "neck"}) {
    const Plan plan = plan_figure(image, {{{name, {{240, 175}}}}});
    EXPECT_LT(at(plan, "chin").y, at(plan, "neck").y);
    EXPECT_GT(at(plan, "chin").y, 135);
    EXPECT_GT(at(plan, "shoulder_left").y, 175);
  }
}

TEST(Corrections, JointsChangeTheKindEvenInAWholePlan) {
  for (const auto& [image, joint] :
       {std::pair(quadruped(), "shoulder_left"), std::pair(bust(), "ankle_left")}) {
    Corrections corrections = corrections_from_json(to_json(plan_figure(image)));
    ASSERT_NE(corrections.kind, BodyKind::biped);
    corrections.landmarks[joint] = {{220, 160}};
    const Plan plan = plan_figure(image, corrections);
    EXPECT_EQ(plan.kind, BodyKind::biped);
    EXPECT_FALSE(plan.landmarks.contains("axis_0"));
    expect_valid(plan);
  }
}

TEST(Corrections, AnUnchangedFileGivesTheSamePlan) {
  for (const Image& image : {person().image, bust(), quadruped()}) {
    for (const Corrections& first :
         {Corrections{}, {{{"chin", {{238.26F, 120}}}}}, {.kind = BodyKind::bust}}) {
      const Plan plan = plan_figure(image, first);
      EXPECT_EQ(to_json(through_file(image, plan)), to_json(plan));
    }
  }
}

TEST(Corrections, OneEditInAWholeFileChangesOnlyThatLandmark) {
  for (const auto& [image, name] :
       {std::pair(person().image, "neck"), std::pair(quadruped(), "axis_2")}) {
    Plan expected = plan_figure(image);
    expected.landmarks.at(name).at += {3, 7};
    const Plan plan = through_file(image, expected);
    expected.landmarks.at(name).confidence = 1;
    EXPECT_EQ(to_json(plan), to_json(expected));
  }
}

TEST(Corrections, ALandmarkFarOutsideIsAnError) {
  const Image image = bust();
  for (const Vec2 point : {Vec2{5000, 10}, {10, -900}, {std::nanf(""), 0}}) {
    EXPECT_THAT([&] { plan_figure(image, {{{"knee_left", {point}}}}); },
                ThrowsMessage<Error>(HasSubstr("\"knee_left\" lies far outside")));
  }
  expect_near(plan_figure(image, {{{"hip_left", {{220, 262}}}}}), {{"hip_left", {{220, 262}}}}, 0);
}

TEST(Corrections, MayLieFarFromATinyFigure) {
  Image image(1000, 1000);
  image.at(500, 500) = ink;
  const Landmarks given = {
      {"head_top", {{0, 0}}}, {"shoulder_left", {{0, 900}}}, {"hip_left", {{9, 999}}}};
  const Plan plan = plan_figure(image, {given});
  expect_valid(plan);
  expect_near(plan, given, 0);
}

TEST(PlanFile, HasOneLandmarkALineAndListsTheDoubtful) {
  const Plan plan = {BodyKind::creature,
                     {{"axis_0", {{1.26F, -0.01F}, 0.6F}}, {"axis_1", {{30, 40.5F}, 0.3F}}},
                     {{"axis_0", -1}, {"axis_1", 0}}};
  EXPECT_EQ(to_json(plan), R"({
  "version": 1,
  "kind": "creature",
  "landmarks": {
    "axis_0": [1.3, 0],
    "axis_1": [30, 40.5]
  },
  "confidence": {
    "axis_0": 0.6,
    "axis_1": 0.3
  },
  "doubtful": [
    "axis_1"
  ],
  "hidden": [],
  "shut": [],
  "cuts": [],
  "parts": null,
  "axis": {
    "axis_0": null,
    "axis_1": "axis_0"
  }
}
)");
}

TEST(PlanFile, LandmarksAloneAreEnough) {
  const Corrections corrections =
      corrections_from_json("\xEF\xBB\xBF{\r\n\"landmarks\": {\"chin\": [1, 2.5]}\r\n}\r\n");
  EXPECT_EQ(corrections.landmarks.at("chin").at, (Vec2{1, 2.5F}));
  EXPECT_EQ(corrections.landmarks.at("chin").confidence, 1);
  EXPECT_FALSE(corrections.kind);
  EXPECT_THAT(corrections.warnings, IsEmpty());
}

TEST(PlanFile, NearMissesAreReported) {
  const auto warnings = [](const std::string& name) {
    return corrections_from_json(R"({"landmarks": {")" + name + R"(": [1, 2]}})").warnings;
  };
  for (const char* name : {"left_wrist", "wrist_lft", "Wrist.L", "leftWrist", "l_wrist"}) {
    EXPECT_THAT(warnings(name), ElementsAre(HasSubstr("\"wrist_left\""))) << name;
  }
  for (const char* name : {"wrist_left", "eye_right", "tail", "axis_3"}) {
    EXPECT_THAT(warnings(name), IsEmpty()) << name;
  }
  EXPECT_THAT(corrections_from_json(R"({"landmarks": {}, "kinds": "bust"})").warnings,
              ElementsAre(HasSubstr("\"kind\"")));
}

TEST(PlanFile, ErrorsSayWhereInOneLine) {
  const std::initializer_list<std::pair<const char*, const char*>> cases = {
      {R"({"landmarks": {"chin": [1, 2],}})", "line 1"},
      {"[]", "top level"},
      {R"({"chin": [1, 2]})", "no \"landmarks\""},
      {R"({"landmarks": {"chin": [1]}})", "landmarks.chin"},
      {R"({"landmarks": {"chin": ["1", 2]}})", "landmarks.chin[0]"},
      {R"({"landmarks": {"chin": [1e99, 2]}})", "too large"},
      {R"({"kind": "bipod"})", "\"biped\""},
      {R"({"version": 2, "landmarks": {}})", "version: is 2"}};
  for (const auto& test : cases) {
    EXPECT_THAT([&] { corrections_from_json(test.first); },
                ThrowsMessage<Error>(AllOf(HasSubstr(test.second), Not(HasSubstr("\n")))));
  }
}

}  // namespace
}  // namespace pliant
