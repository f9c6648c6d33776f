// Drawing and framing characters that went through the real bake.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <pliant/bake.hpp>
#include <pliant/error.hpp>

#include "pixels/rect.hpp"
#include "raster/clip_frames.hpp"
#include "scene.hpp"

namespace pliant {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

constexpr Rgba red = {255, 0, 0, 255};
constexpr Rgba green = {0, 255, 0, 255};

// Adds a part that shows the whole image on a bone of the same id.
void add_cutout(Character& character, const std::string& id, Image image, Vec2 origin = {}) {
  const auto width = static_cast<float>(image.width);
  const auto height = static_cast<float>(image.height);
  character.bones.push_back({.id = id});
  character.parts.push_back({.id = id});
  character.meshes.push_back({.part = id, .geometry = id, .art = id});
  character.art.push_back({id, std::move(image), origin});
  character.geometries.push_back(
      {.id = id,
       .vertices = {origin, origin + Vec2{width, 0}, origin + Vec2{width, height},
                    origin + Vec2{0, height}},
       .triangles = {{0, 1, 2}, {0, 2, 3}},
       .weights = {4, {{id, 1}}}});
}

TEST(BakedCharacter, AtRestIsItsPicture) {
  Character character = {.canvas = {5, -9, 301, 203}};
  add_cutout(character, "body", noise(301, 203, 1), {5, -9});
  character.bones[0].rest = {.x = 123.4F, .y = 77.7F, .rotation = 37};
  const Baked baked = bake(character);
  const Actor actor(baked.rig);
  EXPECT_TRUE(Rasterizer(baked.pages).draw(actor.draw_list(), view_of(character.canvas)) ==
              character.art[0].image);
}

void expect_only_red(const Image& picture) {
  int shown = 0;
  for (const Rgba pixel : picture.values) {
    ASSERT_EQ(pixel.g, 0);
    ASSERT_TRUE(pixel.a == 0 || pixel.r == 255);
    shown += pixel.a;
  }
  EXPECT_GT(shown, 0);
}

TEST(BakedCharacter, AtlasNeighboursNeverBleedIn) {
  Character character;
  character.canvas = {-200, -200, 400, 400};
  for (int i = 0; i < 12; ++i) {
    // Every third is red; the green ones are on the page but far out of view.
    const bool shown = i % 3 == 1;
    add_cutout(character, std::to_string(i), Image(90 + 2 * i, 128 - i, shown ? red : green),
               {shown ? -50.0F : 9000.0F, -60});
  }
  const Baked baked = bake(character);
  ASSERT_EQ(baked.pages.size(), 1U);
  Rasterizer rasterizer(baked.pages);
  Actor actor(baked.rig);
  for (const float squash : {1.0F, 0.02F}) {
    for (int bone = 1; bone < 12; bone += 3) {
      actor.set_bone(baked.rig.find(Kind::bone, std::to_string(bone)),
                     {.rotation = 13.0F * bone, .scale_y = squash});
    }
    actor.update(0);
    for (const float scale : {2.0F, 1.0F, 0.4F, 0.125F, 0.0625F, 0.04F, 0.02F}) {
      SCOPED_TRACE(scale);
      expect_only_red(rasterizer.draw(actor.draw_list(), view_of(character.canvas, scale)));
    }
  }
}

// A 40 x 40 figure that fills its canvas, under a mesh 3 pixels larger, and moves by these keys.
Rect area_of_move(Property property, std::vector<Key> keys, LoopMode loop = LoopMode::loop) {
  Character character = {.canvas = {0, 0, 40, 40}};
  add_cutout(character, "body", cropped(Image(40, 40, red), {-3, -3, 46, 46}), {-3, -3});
  const float duration = keys.back().time;
  character.clips = {{"move", duration, loop, {{{"body", property}, std::move(keys)}}}};
  const Baked baked = bake(character);
  Rasterizer rasterizer(baked.pages);
  return clip_area(Actor(baked.rig), 0, rasterizer);
}

TEST(ClipArea, GrowsOnlyWhereArtLeavesTheCanvas) {
  EXPECT_EQ(area_of_move(Property::x, {{0, 0}, {1, 0}}), (Rect{0, 0, 40, 40}));
  EXPECT_EQ(area_of_move(Property::x, {{0, 0}, {0.5F, 12}, {1, -5}, {2, 0}}),
            (Rect{-5, 0, 57, 40}));
}

TEST(ClipArea, HoldsASuddenPeakAndTheLastPose) {
  EXPECT_EQ(area_of_move(Property::y, {{0, 0}, {0.04F, -90}, {0.08F, 0}}), (Rect{0, -90, 40, 130}));
  EXPECT_EQ(area_of_move(Property::y, {{0, 0}, {0.123F, 70}}, LoopMode::once),
            (Rect{0, 0, 40, 110}));
}

TEST(ClipArea, OfAFigureThatFliesAwayIsTooLargeToView) {
  EXPECT_THROW(view_of(area_of_move(Property::x, {{0, 0}, {1, 1e12F}})), Error);
}

void expect_frames(const ClipInfo& clip, double fps, const std::vector<double>& times,
                   double seconds_each) {
  const FrameTimes frames = frame_times(clip, {fps});
  EXPECT_THAT(frames.times, Pointwise(DoubleNear(1e-5), times));
  EXPECT_NEAR(frames.seconds_each, seconds_each, 1e-6);
}

TEST(FrameTimes, ALoopWarmsUpAndDoesNotRepeatItsFirstFrame) {
  expect_frames({"a", 1, LoopMode::loop}, 4, {2, 2.25, 2.5, 2.75}, 0.25);
}

TEST(FrameTimes, PingPongGoesThereAndBack) {
  expect_frames({"a", 1, LoopMode::ping_pong}, 2, {2, 2.5, 3, 3.5}, 0.5);
}

TEST(FrameTimes, AOnceClipEndsOnItsLastPose) {
  expect_frames({"a", 1.5F, LoopMode::once}, 2, {0, 0.75, 1.5}, 0.5);
  expect_frames({"a", 0.01F, LoopMode::once}, 25, {0.01}, 0.01);
  expect_frames({"a", 0, LoopMode::once}, 25, {0}, 0);
}

TEST(FrameTimes, RoundingLosesNoFrame) {
  EXPECT_EQ(frame_times({"a", 0.7F, LoopMode::loop}, {10}).times.size(), 7U);
}

TEST(FrameTimes, AShortLoopWarmsUpForSeveralRounds) {
  expect_frames({"a", 0.75F, LoopMode::loop}, 4, {2.25, 2.5, 2.75}, 0.25);
}

TEST(FrameTimes, AnExactRateStillClosesTheLoop) {
  const FrameTimes frames = frame_times({"a", 2.7F, LoopMode::loop}, {1, Pace::exact_rate});
  EXPECT_THAT(frames.times, Pointwise(DoubleNear(1e-5), {2.7, 3.6, 4.5}));
  EXPECT_EQ(frames.seconds_each, 1);
}

TEST(FrameTimes, ARangeRunsInRealTimeAndIsNeverCutShort) {
  const FrameTimes frames = frame_times({"a", 1, LoopMode::once}, {2, Pace::exact_rate, 0.25, 1.1});
  EXPECT_THAT(frames.times, Pointwise(DoubleNear(1e-5), {0.25, 0.75, 1.25}));
  EXPECT_THROW(frame_times({"a", 1, LoopMode::once}, {.start = 1}), Error);
}

TEST(FrameTimes, RefusesAbsurdCounts) {
  EXPECT_THROW(frame_times({"a", 1e9F, LoopMode::loop}, {25}), Error);
  EXPECT_THROW(frame_times({"a", 1, LoopMode::loop}, {0}), Error);
}

}  // namespace
}  // namespace pliant
