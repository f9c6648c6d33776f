#include <numbers>

#include "runtime/fixtures.hpp"

namespace pliant {
namespace {

constexpr double to_radians = std::numbers::pi / 180;

Character limb(int bones, float length, Ik ik = {}) {
  Character character = chain_of(bones, length);
  character.constraints = {{"ik", ik, link_ids(bones)}};
  return character;
}

Actor reaching(const Character& character, Vec2 point, float rotation = 0) {
  Actor actor = actor_of(character);
  actor.set_target(0, point, rotation);
  actor.update(0);
  return actor;
}

TEST(Ik, TwoBonesOf80ReachAsTheLawOfCosinesSays) {
  Character character = limb(2, 80);
  character.bones.push_back({.id = "target", .rest = {100, 60}});
  character.constraints[0].target = "target";
  const Actor actor = actor_of(character);
  EXPECT_NEAR(rotation_of(actor, "0") * to_radians, -0.2137, 5e-5);
  EXPECT_NEAR(rotation_of(actor, "1") * to_radians, 1.5083, 5e-5);
  expect_near(tip_of(actor, "1"), {100, 60});
}

TEST(Ik, BendsToTheSideThatItIsGivenOrWasPosedOn) {
  EXPECT_NEAR(rotation_of(reaching(limb(2, 80, {.bend = -1}), {100, 60}), "1") * to_radians,
              -1.5083, 5e-5);
  Character posed = limb(2, 80, {.bend = 0});
  for (const float side : {-1, 1}) {
    posed.bones[2].rest.rotation = 5 * side;
    EXPECT_NEAR(rotation_of(reaching(posed, {100, 60}), "1") * to_radians, 1.5083 * side, 5e-5);
  }
}

TEST(Ik, AimsOneBoneAndStraightensForWhatIsOutOfReach) {
  for (const int bones : {1, 2, 5}) {
    Character character = limb(bones, 20);
    character.bones.back().rest.rotation = 70;
    const Actor actor = reaching(character, {-300, 400});
    expect_near(tip_of(actor, character.bones.back().id),
                Vec2{-12, 16} * static_cast<float>(bones));
  }
}

TEST(Ik, TwoBonesAreExactWhateverTheirShapeAndPlacement) {
  std::mt19937 random(2);
  for (int round = 0; round < 300 && !HasFailure(); ++round) {
    Character character = limb(2, 60, {.bend = round % 2 == 0 ? 1.0F : -1.0F});
    for (Bone& bone : character.bones) {
      bone.rest.y = between(random, -30, 30);
      bone.rest.rotation = between(random, -180, 180);
      bone.rest.scale_x = between(random, 0.8F, 1.3F) * (random() % 4 == 0 ? -1 : 1);
      bone.rest.shear_y = between(random, -10, 10);
    }
    // A point that the limb can be posed to reach, well away from straight and from folded.
    Actor actor = actor_of(character);
    actor.set_placement(to_affine({9, 9, between(random, -180, 180), 2, -1}));
    Actor bent = reaching(character, {1e5F, 0});
    const Vec2 root = world_of(bent, "0").origin;
    const Vec2 goal = root + (tip_of(bent, "1") - root) * between(random, 0.6F, 0.9F);
    actor.update(0);
    const Affine placement = world_of(actor, "root") * inverse(world_of(bent, "root"));
    actor.set_target(0, placement * goal);
    actor.update(0);
    expect_near(tip_of(actor, "1"), placement * goal, 0.01);
  }
}

TEST(Ik, TwoBonesReachWhateverTheLowerOneInherits) {
  for (int inherit = 0; inherit < 5; ++inherit) {
    Character character = limb(2, 80);
    character.bones[2].inherit = static_cast<Inherit>(inherit);
    const Actor actor = reaching(character, {100, 60});
    EXPECT_NEAR(rotation_of(actor, "0") * to_radians, -0.2137, 5e-5) << inherit;
    expect_near(tip_of(actor, "1"), {100, 60});
  }
}

TEST(Ik, LongChainsReachByEitherSolver) {
  std::mt19937 random(3);
  for (const IkSolver solver : {IkSolver::fabrik, IkSolver::ccd}) {
    for (int round = 0; round < 200; ++round) {
      const int bones = 3 + round % 6;
      const float reach = 30 * static_cast<float>(bones);
      // Some lie on the straight chain's own line, where it can't tell which way to fold.
      const float angle = round % 5 == 0 ? 0 : between(random, -180, 180);
      const Vec2 goal = direction(angle) * between(random, 0.1F, 0.995F) * reach;
      const Actor actor = reaching(limb(bones, 30, {.solver = solver}), goal);
      ASSERT_LT(distance(tip_of(actor, std::to_string(bones - 1)), goal), 0.002 * reach) << round;
    }
  }
}

TEST(Ik, KeepsToRotationLimitsAndStillGetsAsNearAsItCan) {
  std::mt19937 random(4);
  for (int round = 0; round < 300; ++round) {
    const int bones = 1 + round % 5;
    Character character = limb(bones, 40, {.solver = static_cast<IkSolver>(round % 2)});
    // With no mix of its own after the IK, a limit that comes first must hold all the same.
    character.constraints.insert(character.constraints.begin(),
                                 {"limit", LimitRotation{-20, 50}, link_ids(bones)});
    Actor actor = actor_of(character);
    actor.set_target(1, point_within(random, 200));
    actor.update(0);
    for (const std::string& bone : link_ids(bones)) {
      ASSERT_NEAR(wrap_degrees(rotation_of(actor, bone)), 15, 35.001) << round;
    }
  }
  Character stiff = limb(2, 80);
  stiff.constraints.push_back({"limit", LimitRotation{0, 60}, {"1"}});
  expect_near(tip_of(reaching(stiff, {0, 100}), "1"), {0, 138.564F});
}

TEST(Ik, ALongChainBendsInAnArcAndFindsTheSideThatItsLimitsAllow) {
  for (const IkSolver solver : {IkSolver::fabrik, IkSolver::ccd}) {
    Character character = limb(5, 30, {.solver = solver});
    const Actor arc = reaching(character, {100, 20});
    EXPECT_NEAR(rotation_of(arc, "1"), rotation_of(arc, "4"), 1);

    character.constraints.push_back({"limit", LimitRotation{-34, 34}, link_ids(5)});
    Actor wanted = actor_of(character);
    for (int link = 0; link < 5; ++link) {
      wanted.hold(Property::rotation, link + 1, link == 0 ? 9 : -30);
    }
    wanted.update(0);
    expect_near(tip_of(reaching(character, tip_of(wanted, "4")), "4"), tip_of(wanted, "4"), 0.1);
  }
}

TEST(Ik, MixGoesPartOfTheWay) {
  Character character = limb(2, 80);
  character.constraints[0].mix = 0.25F;
  EXPECT_NEAR(rotation_of(reaching(character, {100, 60}), "1") * to_radians, 1.5083 / 4, 5e-5);
}

TEST(Ik, MatchesTheTargetsRotationOnEitherFacing) {
  Actor actor = reaching(limb(3, 50, {.match_rotation = true}), {90, 70}, 20);
  expect_near(tip_of(actor, "2"), {90, 70});
  expect_near(world_of(actor, "2").x_axis, direction(20));
  actor.set_placement(mirror);
  actor.set_target(0, {-90, 70}, -20);
  actor.update(0);
  expect_near(tip_of(actor, "2"), {-90, 70});
  expect_near(world_of(actor, "2").x_axis, direction(160));

  actor.set_placement({});
  actor.set_bone(0, {.scale_x = -1});
  actor.update(0);
  expect_near(world_of(actor, "2").x_axis, direction(160));
  actor.set_bone(0, {.scale_y = -1});
  actor.update(0);
  expect_near(world_of(actor, "2").x_axis, direction(-20));
}

TEST(Ik, StretchesToTheTargetWithAFootOrAShinThatKeepsItsSize) {
  const Actor foot =
      reaching(limb(3, 50, {.stretch = true, .match_rotation = true}), {250, 90}, 45);
  expect_near(tip_of(foot, "2"), {250, 90}, 0.01);
  EXPECT_NEAR(length(world_of(foot, "2").y_axis), 1, 1e-4);
  Character shin = limb(2, 50, {.stretch = true});
  shin.bones[2].inherit = Inherit::no_scale;
  expect_near(tip_of(reaching(shin, {0, 200}), "1"), {0, 200}, 0.01);
}

TEST(Ik, ReachesFartherThanStraightWhereUnevenScaleAllowsIt) {
  Character character = limb(2, 80);
  character.bones[1].rest.scale_y = 2;
  expect_near(tip_of(reaching(character, {175, 0}), "1"), {175, 0}, 0.01);
}

TEST(Ik, ALongChainKeepsToItsBendWhileItsPoseSways) {
  Actor actor = reaching(limb(4, 40), {100, 0});
  const Vec2 middle = world_of(actor, "2").origin;
  for (const float sway : {-5, 5}) {
    actor.hold(Property::rotation, 2, sway);
    actor.update(0);
    expect_near(world_of(actor, "2").origin, middle, 3);
  }
}

TEST(Ik, StretchesAlongItsBonesOnly) {
  for (const int bones : {1, 2, 4}) {
    const Actor actor = reaching(limb(bones, 20, {.stretch = true}), {0, 200});
    expect_near(tip_of(actor, std::to_string(bones - 1)), {0, 200}, 0.01);
    EXPECT_NEAR(length(world_of(actor, std::to_string(bones - 1)).y_axis), 1, 1e-3);
  }
}

TEST(Ik, SoftnessTakesTheSnapOutOfStraightening) {
  const auto worst_snap = [](Ik ik) {
    Actor actor = reaching(limb(2, 80, ik), {120, 0});
    float worst = 0;
    for (int x = 121; x < 200; ++x) {
      const float before = rotation_of(actor, "1");
      actor.set_target(0, {static_cast<float>(x), 0});
      actor.update(0);
      worst = std::max(worst, std::abs(rotation_of(actor, "1") - before));
    }
    EXPECT_NEAR(rotation_of(actor, "1"), 0, 1e-3);
    return worst;
  };
  EXPECT_GT(worst_snap({}), 12);
  EXPECT_LT(worst_snap({.softness = 20}), 1.6);
  expect_near(tip_of(reaching(limb(2, 80, {.softness = 20, .stretch = true}), {250, 0}), "1"),
              {160, 0}, 0.01);
}

TEST(Ik, WithoutATargetLeavesThePoseAlone) {
  Actor actor = reaching(limb(2, 80), {100, 60});
  actor.release_target(0);
  actor.update(0);
  expect_near(tip_of(actor, "1"), {160, 0});
}

}  // namespace
}  // namespace pliant
