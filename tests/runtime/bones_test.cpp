// Inheritance, and every constraint but IK and springs.
#include "runtime/bones/armature.hpp"
#include "runtime/fixtures.hpp"

namespace pliant {
namespace {

Affine child_of_turned_and_scaled(Inherit inherit, float scale_y) {
  Character character = chain_of(1, 10);
  character.bones[0].rest = {.rotation = 90, .scale_x = 2, .scale_y = scale_y};
  character.bones[1].rest.x = 5;
  character.bones[1].inherit = inherit;
  return world_of(actor_of(character), "0");
}

TEST(Bone, InheritsWhatItIsToldTo) {
  expect_near(child_of_turned_and_scaled(Inherit::all, -3), {{0, 2}, {3, 0}, {0, 10}});
  expect_near(child_of_turned_and_scaled(Inherit::only_position, -3), {{1, 0}, {0, 1}, {0, 10}});
  expect_near(child_of_turned_and_scaled(Inherit::no_rotation, -3), {{3, 0}, {0, 2}, {0, 10}});
  expect_near(child_of_turned_and_scaled(Inherit::no_scale, -3), {{0, 1}, {1, 0}, {0, 10}});
  expect_near(child_of_turned_and_scaled(Inherit::no_scale_or_reflection, -3),
              {{0, 1}, {-1, 0}, {0, 10}});
}

TEST(Bone, WithoutALengthEndsAtItsFirstChild) {
  Character character = chain_of(2, 0);
  character.bones[1].length.reset();
  character.bones[2].rest = {30, 40};
  EXPECT_EQ(bake(character).rig.bone(1).tip, (Vec2{30, 40}));
}

TEST(Bone, ThereCanBeThousands) {
  Character character = chain_of(2048, 1);
  add_square(character, "end", "2047", {2047, 0, 2, 2}, red);
  Actor actor = actor_of(character);
  actor.set_bone(1, {.rotation = 90});
  actor.update(0);
  expect_near(actor.visible_part(0).vertices[0], {0, 2047});
}

Transform any_transform(std::mt19937& random) {
  const auto scale = [&] { return between(random, 0.5F, 1.6F) * (random() % 5 == 0 ? -1 : 1); };
  const Vec2 place = point_within(random, 40);
  return {place.x,
          place.y,
          between(random, -180, 180),
          scale(),
          scale(),
          between(random, -20, 20),
          between(random, -20, 20)};
}

TEST(Bone, AnyMatrixCanBeWrittenBackToItsChannels) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    Character character = chain_of(1, 10);
    character.bones[0].rest = any_transform(random);
    character.bones[1].rest = any_transform(random);
    character.bones[1].inherit = static_cast<Inherit>(round % 5);
    const Rig rig = bake(character).rig;
    std::vector<float> channels(rig.data().rest_values.begin(), rig.data().rest_values.end());
    std::array<Affine, 3> matrices;
    std::array<Axes, 2> axes;
    std::array<Lag, 2> lags = {};
    const Armature armature = {rig.data(), channels, &matrices[1], axes.data(), lags.data()};
    const Affine wanted = to_affine(any_transform(random));
    armature.set_local(0, character.bones[0].rest);
    place_bone(armature, 0);
    set_bone_matrix(armature, 1, wanted);
    place_bone(armature, 1);
    expect_near(armature.matrices[1], wanted, 1e-4);
    expect_near(bone_matrix(armature.matrices[0], armature.local(1), character.bones[1].inherit),
                wanted, 1e-4);
  }
}

// A chain of two, and a bone "target" beside it.
Character with_target(Rule rule, Transform target, float mix = 1) {
  Character character = chain_of(2, 50);
  character.bones.push_back({.id = "target", .parent = "root", .rest = target});
  character.constraints = {{"rule", rule, {"0"}, "target", mix}};
  return character;
}

TEST(Constraint, LimitsARotationTheShortWayAndKeepsItsTurns) {
  Character character = chain_of(2, 50);
  character.constraints = {{"limit", LimitRotation{-45, 45}, {"0"}}};
  Actor actor = actor_of(character);
  for (const auto [asked, granted] :
       {Vec2{30, 30}, Vec2{100, 45}, Vec2{300, 315}, Vec2{-400, -400}}) {
    actor.hold(Property::rotation, 1, asked);
    actor.update(0);
    EXPECT_NEAR(rotation_of(actor, "0"), granted, 1e-3);
    expect_near(world_of(actor, "1").origin, direction(granted) * 50);
  }
}

TEST(Constraint, CopiesRotationOrPositionAndLooks) {
  const Transform target = {30, 40, 70};
  expect_near(world_of(actor_of(with_target(CopyRotation{20}, target)), "1").origin, {0, 50});
  expect_near(world_of(actor_of(with_target(CopyRotation{20}, target, 0.5F)), "0"),
              to_affine({.rotation = 45}));
  expect_near(world_of(actor_of(with_target(CopyPosition{}, target)), "1"), {.origin = {80, 40}});
  expect_near(world_of(actor_of(with_target(LookAt{}, target)), "1").origin, {30, 40});
  expect_near(world_of(actor_of(with_target(LookAt{90}, target)), "1").origin, {-40, 30});
}

TEST(Constraint, CopiesAnyShareOfATransform) {
  const Transform target = {30, 40, 60, 2, 3, 0, 15};
  expect_near(world_of(actor_of(with_target(CopyTransform{}, target)), "0"), to_affine(target));
  for (const bool local : {false, true}) {
    const CopyTransform some = {.mixes = {0.5F, 1, 0, 0.5F, 0, 0}, .local = local};
    expect_near(world_of(actor_of(with_target(some, target)), "0"), to_affine({30, 0, 30, 1.5F}));

    Character adding = with_target(CopyTransform{.local = local, .relative = true}, target);
    adding.bones[1].rest = {1, 2, 10, 2, 2};
    expect_near(world_of(actor_of(adding), "0"), to_affine({31, 42, 70, 4, 6, 0, 15}));
  }
}

TEST(Stack, RunsInOrderWithAStrengthAndKeyableMixes) {
  Character character = with_target(CopyRotation{}, {.rotation = 80});
  character.constraints.push_back({"limit", LimitRotation{-20, 20}, {"0"}});
  EXPECT_NEAR(rotation_of(actor_of(character), "0"), 20, 1e-3);
  std::swap(character.constraints[0], character.constraints[1]);
  EXPECT_NEAR(rotation_of(actor_of(character), "0"), 80, 1e-3);

  character.strength = 0.5F;
  character.clips = {{"fade", 1, LoopMode::once, {{{"rule", Property::mix}, {{0, 1}, {1, 0}}}}}};
  Actor actor = actor_of(character);
  actor.play(0);
  actor.update(0.5F);
  EXPECT_NEAR(rotation_of(actor, "0"), 20, 1e-3);
}

TEST(Stack, ALaterConstraintSeesWhatAnEarlierOneDidToItsTarget) {
  Character character = with_target(CopyPosition{}, {30, 40});
  character.bones.push_back({.id = "follower"});
  character.constraints.push_back({"follow", CopyPosition{}, {"follower"}, "1"});
  expect_near(world_of(actor_of(character), "follower").origin, {80, 40});
}

TEST(Stack, PlacesTheBonesBetweenThoseOfOneConstraint) {
  Character character = chain_of(4, 10);
  character.bones[1].rest.rotation = 120;
  character.bones[3].rest.rotation = 120;
  character.constraints = {{"limit", LimitRotation{0, 90}, {"2", "0"}}};
  expect_near(world_of(actor_of(character), "3").origin, {-10, 20});
}

TEST(Stack, OneConstraintKeepsRelatedBonesTogetherInAnyOrder) {
  using Ids = std::vector<std::string>;
  for (const Ids& bones : {Ids{"0", "1"}, Ids{"1", "0"}, Ids{"0", "2"}, Ids{"2", "0"}}) {
    Character character = chain_of(3, 50);
    character.bones.push_back({.id = "target", .rest = {.rotation = 90}});
    character.constraints = {{"copy", CopyRotation{}, bones, "target"}};
    expect_near(tip_of(actor_of(character), "2"), {0, 150});
  }
}

void add_path(Character& character, const std::string& bone, const std::vector<Vec2>& points) {
  character.geometries.push_back({"path", points, {}, {points.size(), {{bone, 1}}}});
  character.parts.push_back({.id = "path"});
  character.meshes.push_back({.part = "path", .geometry = "path"});
}

// A circle of radius 100 about the origin, clockwise from (100, 0).
Actor on_circle(FollowPath path) {
  constexpr float handle = 55.228F;
  std::vector<Vec2> points;
  for (const float angle : {0, 90, 180, 270}) {
    for (const Vec2 point : {Vec2{100, 0}, Vec2{100, handle}, Vec2{handle, 100}}) {
      points.push_back(rotated(point, direction(angle)));
    }
  }
  Character character = chain_of(3, 50);
  add_path(character, "root", points);
  path.closed = true;
  character.constraints = {{"follow", path, link_ids(3), "path"}};
  return actor_of(character);
}

TEST(Path, PlacesBonesByDistanceAlongIt) {
  const Actor quarters =
      on_circle({.position = 0.875F, .spacing = 0.25F, .spacing_mode = Spacing::fraction});
  for (int link = 0; link < 3; ++link) {
    const float angle = -45 + 90 * static_cast<float>(link);
    const Vec2 place = direction(angle) * 100;
    expect_near(quarters.bone_world(link + 1), to_affine({place.x, place.y, angle + 90}), 2e-3);
  }
  expect_near(world_of(on_circle({}), "2").origin, direction(57.296F) * 100, 0.2);
  expect_near(world_of(on_circle({.spacing = 25, .spacing_mode = Spacing::fixed}), "2").origin,
              direction(28.648F) * 100, 0.2);
}

TEST(Path, KeepsAChainJoinedOrStretchesIt) {
  const Actor chain = on_circle({.spacing = 20, .turn = PathTurn::chain});
  expect_near(world_of(chain, "1").origin, tip_of(chain, "0"));
  EXPECT_NEAR(length(world_of(chain, "1").x_axis), 1, 1e-4);

  const Actor ring =
      on_circle({.spacing = 1, .spacing_mode = Spacing::spread, .turn = PathTurn::stretch});
  expect_near(world_of(ring, "1").origin, tip_of(ring, "0"));
  expect_near(tip_of(ring, "2"), {100, 0}, 0.01);
}

TEST(Path, TakesBonesInAnyOrder) {
  Character character = chain_of(3, 10);
  add_path(character, "root", {{0, 0}, {0, 30}, {0, 60}, {0, 90}});
  character.constraints = {{"follow", FollowPath{}, {"0", "2", "1"}, "path"}};
  const Actor actor = actor_of(character);
  expect_near(world_of(actor, "2"), to_affine({0, 10, 90}));
  expect_near(world_of(actor, "1"), to_affine({0, 20, 90}));
  EXPECT_NEAR(actor.bone_local(3).x, -10, 1e-3);
}

TEST(Path, MovesWithItsBonesAndGoesOnStraightPastItsEnd) {
  Character character = chain_of(1, 10);
  character.bones.push_back({.id = "rail"});
  add_path(character, "rail", {{0, 0}, {0, 0}, {100, 0}, {100, 0}});
  character.constraints = {{"follow", FollowPath{.position = 1.5F}, {"0"}, "path"}};
  Actor actor = actor_of(character);
  actor.set_bone(2, {.rotation = 90});
  actor.update(0);
  expect_near(world_of(actor, "0"), to_affine({0, 150, 90}));
}

// Every kind of constraint, on bones of any shape.
Character any_rig(std::mt19937& random, bool any_inherit) {
  Character character = chain_of(9, 30);
  character.bones.push_back({.id = "target", .parent = "root"});
  for (Bone& bone : std::span(character.bones).subspan(1)) {
    bone.rest = any_transform(random);
    bone.inherit = any_inherit ? static_cast<Inherit>(random() % 5) : Inherit::all;
  }
  add_path(character, "target",
           {{0, 0}, point_within(random, 90), point_within(random, 90), {90, 0}});
  const auto flag = [&] { return random() % 2 == 0; };
  const auto angle = [&] { return between(random, -60, 60); };
  const Ik ik = {static_cast<IkSolver>(flag()), flag() ? 1.0F : -1.0F, between(random, 0, 9),
                 flag(), flag()};
  const CopyTransform copy = {{},    point_within(random, 9), angle(), {0.1F, 0.2F}, angle() / 4,
                              flag()};
  const FollowPath path = {
      .position = 0.2F, .turn = static_cast<PathTurn>(random() % 3), .offset_rotation = angle()};
  character.constraints = {{"limit", LimitRotation{-70, 100}, {"1"}},
                           {"ik", ik, link_ids(1 + static_cast<int>(random() % 3)), "target"},
                           {"turn", CopyRotation{angle()}, {"3"}, "target"},
                           {"look", LookAt{angle()}, {"4"}, "target"},
                           {"copy", copy, {"5"}, "target"},
                           {"stand", CopyPosition{point_within(random, 9)}, {"6"}, "target"},
                           {"path", path, {"7"}, "path"},
                           {"spring", Spring{.gravity = 300}, {"8"}}};
  for (Constraint& constraint : character.constraints) {
    constraint.mix = flag() ? 1 : between(random, 0, 1);
  }
  return character;
}

void expect_mirrored(const Actor& actor, const Actor& twin, const Affine& reflection) {
  for (int bone = 1; bone < actor.rig().count(Kind::bone); ++bone) {
    expect_near(twin.bone_world(bone), reflection * actor.bone_world(bone), 2e-3);
  }
}

TEST(R1, SolvingAMirroredRigIsMirroringTheSolvedRig) {
  for (unsigned seed = 0; seed < 150 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const Rig rig = bake(any_rig(random, seed % 3 == 0)).rig;
    std::array actors = {Actor(rig), Actor(rig), Actor(rig), Actor(rig)};
    actors[1].set_placement(mirror);
    actors[2].hold(Property::flip_x, 0, 1);
    actors[3].set_bone(0, {.scale_x = -1});
    for (Actor& actor : actors) {
      advance(actor, 0.1);
    }
    expect_mirrored(actors[0], actors[1], mirror);
    expect_mirrored(actors[0], actors[2], {{-1, 0}, {0, 1}, {400, 0}});
    if (seed % 3 != 0) {  // some bones may be told not to inherit the root's reflection
      expect_mirrored(actors[0], actors[3], mirror);
    }
  }
}

// Takes away its scale or its offset, in one direction or both.
void collapse_any_bone(Actor& actor, std::mt19937& random) {
  const auto bone = static_cast<int>(random() % actor.rig().count(Kind::bone));
  const bool is_scale = random() % 2 == 0;
  actor.hold(is_scale ? Property::scale_x : Property::x, bone, 0);
  actor.hold(is_scale ? Property::scale_y : Property::y, bone, random() % 3 == 2 ? 1 : 0);
}

TEST(R1, ZeroScalesZeroLengthsAndFarTargetsStayFinite) {
  for (unsigned seed = 0; seed < 400; ++seed) {
    std::mt19937 random(seed);
    Character character = any_rig(random, true);
    for (Bone& bone : character.bones) {
      bone.length = random() % 3 == 0 ? 0.0F : bone.length;
    }
    Actor actor = actor_of(character);
    for (int change = 0; change < 6; ++change) {
      collapse_any_bone(actor, random);
      if (change == 3) {
        actor.set_target(1, seed % 2 == 0 ? Vec2{1e6F, -1e6F} : world_of(actor, "0").origin);
      }
      if (change == 5) {
        actor.set_placement({{}, {}, {5, 5}});
      }
      actor.update(0.02F);
      ASSERT_TRUE(is_finite_pose(actor)) << seed << ", " << change;
    }
  }
}

}  // namespace
}  // namespace pliant
