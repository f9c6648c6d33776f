// A rig that uses every table: skinning it, loading it, and playing it without allocating.
#include <hwy/targets.h>

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <numbers>
#include <random>

#include "character/rig_file.hpp"
#include "runtime/animator/sampling.hpp"
#include "runtime/bones/batch.hpp"
#include "runtime/file_layout.hpp"
#include "runtime/fixtures.hpp"
#include "runtime/skinning.hpp"

namespace {
std::atomic<std::size_t> allocation_count = 0;
}

// Not inlined, or GCC takes malloc() and free() to be at odds with them.
[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocation_count;
  return std::malloc(size);
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  return operator new(size);
}
[[gnu::noinline]] void* operator new(std::size_t size, std::align_val_t alignment) {
  ++allocation_count;
  const auto step = static_cast<std::size_t>(alignment);
  return std::aligned_alloc(step, (size / step + 1) * step);
}
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t, std::align_val_t) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace pliant {
namespace {

constexpr int bone_count = 9;

Vec2 any_point(std::mt19937& random) { return {between(random, 0, 99), between(random, 0, 99)}; }

// Up to six influences a vertex, and a count that leaves the last block part full.
Geometry tangle(std::mt19937& random) {
  Geometry geometry = {.id = "tangle", .triangles = {{0, 1, 2}}, .deforms = {{"push"}}};
  for (int vertex = 0; vertex < 43; ++vertex) {
    geometry.vertices.push_back(any_point(random));
    geometry.deforms[0].offsets.push_back(vertex > 20 ? any_point(random) : Vec2{});
    geometry.weights.emplace_back();
    const int count = 1 + vertex % 6;
    for (int i = 0; i < count; ++i) {
      geometry.weights.back().push_back({std::to_string((vertex + i) % bone_count), 1.0F / count});
    }
  }
  return geometry;
}

void add_constraints(Character& character) {
  character.geometries.push_back({.id = "rail",
                                  .vertices = {{0, 0}, {9, 9}, {30, 9}, {40, 0}},
                                  .weights = std::vector<std::vector<Influence>>(4, {{"0", 1}})});
  character.parts.push_back({.id = "rail"});
  character.meshes.push_back({.part = "rail", .geometry = "rail"});
  character.constraints = {{"limit", LimitRotation{-90, 90}, {"2"}},
                           {"ik", Ik{}, {"1", "2", "4"}, "3", 1, {"coat"}},
                           {"copy", CopyTransform{}, {"5"}, "6", 0.5F},
                           {"path", FollowPath{}, {"7"}, "rail"},
                           {"spring", Spring{}, {"4", "8"}}};
}

void add_animator(Character& character) {
  std::vector<std::byte> ogg(12);
  std::memcpy(ogg.data(), "OggS", 4);
  character.sounds = {{"step", ogg}};
  character.ambient = {{"step"}};
  character.clips[0].cues = {{.time = 0.2F, .event = "step", .sound = "step"}};
  character.poses = {{"lean", {{{"1", Property::rotation}, 9}}, "leaning"}};
  character.parameters = {{"speed", ParameterType::number, 0.5F}};
  character.blends = {{"both", "speed", "", {{"all"}, {"all", {1, 0}}}}};
  character.layers = {{.id = "base"},
                      {.id = "upper",
                       .weight = 0.5F,
                       .bones = {"1"},
                       .states = {{"one", "all"}, {"two", "both"}},
                       .transitions = {{"one", "two", {{"speed"}}, 0.1F}, {"two", "one", {}, 1}}}};
}

void add_dress(Character& character) {
  character.parts[1].mask = "a";
  character.outfits = {{"coat", "top", true}};
  character.meshes.push_back({.part = "b", .art = "a-default", .outfit = "coat", .extra = true});
  character.expressions = {{"glad", "", {{{"bend", Property::value}, 1}}}};
  character.rigs = {two_bone_arm()};
  character.rigs[0].id = "arm";
  character.rigs[0].constraints = {{"look", LookAt{}, {"lower"}}};
  character.props = {{.id = "arm",
                      .rig = "arm",
                      .bone = "3",
                      .attached = true,
                      .places = {{"arm", "a"}},
                      .aims = {{"look", "", "0"}}}};
}

Character everything() {
  std::mt19937 random(7);
  Character character = {.canvas = {0, 0, 99, 99}};
  for (int i = 0; i < bone_count; ++i) {
    character.bones.push_back({.id = std::to_string(i),
                               .parent = i > 0 ? std::to_string(i / 2) : "",
                               .rest = {9, 4, between(random, -180, 180)}});
  }
  character.geometries = {tangle(random)};
  add_square(character, "a", "0", {0, 0, 9, 9}, {1, 2, 3, 4});
  add_square(character, "b", "1", {0, 0, 9, 9}, {1, 2, 3, 4});
  character.meshes.push_back({"a", "large", "tangle", "a-default"});
  character.controls = {{"bend"}};
  character.grids = {{"bend", {{"bend", {0, 1}}}, {{}, {{{"2", Property::rotation}, 40}}}}};
  character.clips = {{"all",
                      1,
                      LoopMode::loop,
                      {{{"bend", Property::value}, {{0, 0, Ease::sine_in}, {1, 1}}},
                       {{"push", Property::weight}, {{0, 0}, {1, 1}}},
                       {{"a", Property::depth}, {{0, 0}, {1, 2}}},
                       {{"b", Property::opacity}, {{0, 1}, {0.5F, 0}}},
                       {{"a", Property::variant},
                        {{.time = 0, .name = "default"}, {.time = 0.3F, .name = "large"}}}}}};
  add_constraints(character);
  add_animator(character);
  add_dress(character);
  return character;
}

std::vector<std::byte> file_of_everything() {
  const std::vector<std::vector<std::byte>> pages = {{std::byte{1}, std::byte{2}}};
  return rig_file(bake(everything()).rig, pages);
}

std::string load_error(std::span<const std::byte> file) {
  std::string error;
  EXPECT_FALSE(Rig::load(file, &error));
  return error;
}

TEST(Trigonometry, AgreesWithTheLibrary) {
  for (int tenths = -7200; tenths <= 7200; tenths += 7) {
    const float degrees = tenths / 10.0F;
    const double radians = degrees * std::numbers::pi / 180;
    ASSERT_NEAR(direction(degrees).x, std::cos(radians), 2e-7) << degrees;
    ASSERT_NEAR(direction(degrees).y, std::sin(radians), 2e-7) << degrees;
    ASSERT_NEAR(wrap_degrees(angle_of(direction(degrees) * 5) - degrees), 0, 1e-4) << degrees;
  }
  EXPECT_EQ(direction(-270), (Vec2{0, 1}));
  EXPECT_EQ(angle_of({}), 0);
  EXPECT_NEAR(length(direction(3e38F)), 1, 1e-6);
}

TEST(Skinning, EveryVectorWidthGivesTheBitsOfTheReference) {
  std::mt19937 random(8);
  const Rig rig = bake(everything()).rig;
  const RigData& data = rig.data();
  std::vector<Affine> bones(bone_count);
  for (Affine& bone : bones) {
    bone = {any_point(random) / 70, any_point(random) / -70, any_point(random)};
  }
  const std::vector<float> channels(data.rest_values.size(), 0.37F);
  const GeometryRow& geometry = data.geometries[0];
  std::vector<Vec2> wanted(geometry.blocks.count * block_size);
  skin_reference(data, geometry, {bones, channels}, wanted.data());

  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    std::vector<Vec2> found(wanted.size());
    skin(data, geometry, {bones, channels}, found.data());
    EXPECT_EQ(found, wanted) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Bones, EveryVectorWidthGivesTheBitsOfThePlainOperations) {
  std::mt19937 random(9);
  constexpr std::uint32_t count = 43;
  const auto layout = ChannelLayout::of([](Kind kind) { return kind == Kind::bone ? count : 0; });
  std::vector<float> channels(layout.size());
  std::vector<Affine> matrices(count + 8);
  for (std::uint32_t bone = 0; bone < count; ++bone) {
    const float rotation = bone % 3 == 0 ? 45.0F * bone - 900 : between(random, -999, 999);
    const Vec2 shear = bone > 20 ? point_within(random, 60) : Vec2{};
    const Transform local = {1, 2, bone == 7 ? 3e38F : rotation, 1.5F, -0.7F, shear.x, shear.y};
    layout.write_bone(channels, bone, local);
    matrices[bone] = to_affine(local);
  }
  const Affine outer = {any_point(random), any_point(random), any_point(random)};

  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    std::vector<Axes> axes(count + 8);
    std::vector<Affine> placed(count + 8);
    find_local_axes(layout, channels.data(), std::span(axes).first(count));
    transform_bones(outer, std::span(matrices).first(count), placed.data());
    for (std::uint32_t bone = 0; bone < count; ++bone) {
      EXPECT_EQ(axes[bone].x_axis, matrices[bone].x_axis) << hwy::TargetName(target) << bone;
      EXPECT_EQ(axes[bone].y_axis, matrices[bone].y_axis) << hwy::TargetName(target) << bone;
      EXPECT_EQ(as_channels(placed[bone]), as_channels(outer * matrices[bone])) << bone;
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Sampling, AClipsSlicesGiveTheBitsOfASearchOfEachCurve) {
  std::mt19937 random(4);
  Character character = chain_of(12, 10);
  character.clips = {{"many", 2}};
  for (int bone = 0; bone < 12; ++bone) {
    Track track = {{std::to_string(bone), Property::x}};
    float time = bone % 2 == 0 ? 0 : 0.3F;
    for (int key = 0; key <= bone * bone; ++key, time += between(random, 0, 0.06F)) {
      track.keys.push_back(
          {time, between(random, -9, 9), key % 2 == 0 ? Ease::step : Ease::sine_in});
    }
    character.clips[0].tracks.push_back(track);
  }
  const Rig rig = bake(character).rig;
  const RigData& data = rig.data();
  std::vector<float> channels(data.layout.size());
  for (const CurvePiece& piece : data.pieces) {
    const float start = std::min(piece.start, 9.0F);
    for (const float time : {std::nextafter(start, 0.0F), start, between(random, 0, 2)}) {
      sample_clip(data, data.clips[0], time, channels);
      for (const TrackRow& track : data.tracks) {
        ASSERT_EQ(channels[track.channel], sample_curve(rows(data.pieces, track.pieces), time));
      }
    }
  }
}

TEST(Actor, KnowsTheLocalTransformsThatItsConstraintsLeave) {
  Actor actor(bake(everything()).rig);
  actor.play(0);
  for (int frame = 0; frame < 60; ++frame) {
    actor.update(1.0F / 30);
    for (int bone = 1; bone < bone_count; ++bone) {
      const Affine parent = actor.bone_world(actor.rig().bone(bone).parent);
      expect_near(parent * to_affine(actor.bone_local(bone)), actor.bone_world(bone), 1e-4);
    }
  }
}

TEST(Actor, TooLargeForTheStackPlaysAllTheSame) {
  Character character = chain_of(3000, 1);
  character.clips = {{"bend", 1, LoopMode::once, {{{"2999", Property::rotation}, {{0, 90}}}}}};
  Actor actor = actor_of(character);
  actor.play(0, {.fade = 1});
  actor.update(0.5F);
  EXPECT_NEAR(rotation_of(actor, "2999"), 45, 1e-3);
}

TEST(Actor, AllocatesOnlyAtASettersFirstUse) {
  const Rig rig = bake(everything()).rig;
  const std::size_t before_making = allocation_count;
  Actor actor(rig);
  actor.set_bone(3, {});
  actor.play(0, {.fade = 0.1F});
  const std::size_t before_playing = allocation_count;
  for (int frame = 0; frame < 200; ++frame) {
    actor.set_bone(3, {.rotation = static_cast<float>(frame)});
    actor.set_outfit(0, frame % 7 > 2);
    actor.set_prop(0, frame % 9 > 2);
    actor.set_expression(0, frame % 5 > 2, 0.1F);
    actor.set_opacity(frame % 11 > 5 ? 1 : 0.5F);
    if (frame % 3 == 0 && frame > 100) {
      actor.play(frame % 2, {.fade = 0.5F});
    }
    actor.update(1.0F / 60);
  }
  EXPECT_EQ(allocation_count, before_playing);
  EXPECT_GT(before_playing, before_making);
  EXPECT_GT(actor.draw_list().revision, 10U);
}

TEST(RigFile, PlaysLikeTheRigThatItWasWrittenFrom) {
  Actor baked(bake(everything()).rig);
  Actor loaded(*Rig::load(file_of_everything()));
  for (Actor* actor : {&baked, &loaded}) {
    actor->play(0);
    actor->update(0.4F);
  }
  EXPECT_TRUE(std::ranges::equal(baked.draw_list().positions, loaded.draw_list().positions));
  EXPECT_EQ(loaded.rig().page(0).encoded.size(), 2U);
  EXPECT_EQ(loaded.rig().clip(0).name, "all");
}

TEST(RigFile, SaysWhyItCannotBeRead) {
  std::vector<std::byte> file = file_of_everything();
  EXPECT_THAT(load_error({}), HasSubstr("not a Pliant rig"));
  for (std::size_t size = rig_signature.size(); size < file.size(); ++size) {
    ASSERT_THAT(load_error(std::span(file).first(size)), HasSubstr("cut short")) << size;
  }
  file[offsetof(FileHeader, version)] = std::byte{9};
  EXPECT_THAT(load_error(file), HasSubstr("version 9"));
}

TEST(RigFile, SkipsASectionThatItDoesNotKnow) {
  std::vector<std::byte> file = file_of_everything();
  const auto tag = std::ranges::search(file, std::as_bytes(std::span("POSE", 4)));
  tag[0] = std::byte{'?'};
  EXPECT_EQ(Rig::load(file)->count(Kind::pose), 0);
}

bool draws_within_its_buffers(const Rig& rig) {
  Actor actor(rig);
  actor.play(0);
  actor.set_alive(true);
  actor.set_pose(0, 1);
  actor.set_expression(0, true);
  actor.update(0.4F);
  actor.update(2);
  const DrawList list = actor.draw_list();
  const auto is_vertex = [&](std::uint32_t index) { return index < list.positions.size(); };
  const auto is_drawable = [&](const DrawCommand& command) {
    return std::cmp_less(command.page, rig.page_count()) &&
           command.first_index + command.index_count <= list.indices.size();
  };
  return std::ranges::all_of(list.indices, is_vertex) &&
         std::ranges::all_of(list.commands, is_drawable);
}

TEST(RigFile, WithAnyWordDamagedIsRefusedOrPlaysSafely) {
  const std::vector<std::byte> sound = file_of_everything();
  int refused = 0;
  for (std::size_t offset = 0; offset + 4 <= sound.size(); offset += 4) {
    for (const std::uint32_t word : {0U, 1U, 40U, 0x7F7FFFFFU, 0x80000000U, 0xFFFFFFFFU}) {
      std::vector<std::byte> file = sound;
      std::memcpy(&file[offset], &word, sizeof word);
      const std::optional<Rig> rig = Rig::load(file);
      refused += rig ? 0 : 1;
      ASSERT_TRUE(!rig || draws_within_its_buffers(*rig)) << offset << ": " << word;
    }
  }
  EXPECT_GT(refused, 500);
}

}  // namespace
}  // namespace pliant
