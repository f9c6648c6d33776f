#include "publish/gif.hpp"

#include <gif_lib.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>
#include <random>

#include "pixels/rect.hpp"

namespace pliant {
namespace {

using testing::ElementsAre;

constexpr Rgba red = {255, 0, 0, 255};
constexpr Rgba green = {0, 255, 0, 255};

struct Playback {
  std::vector<Image> screens;
  std::vector<Rect> areas;
  std::vector<int> delays;
};

int read_from_span(GifFileType* file, GifByteType* target, int size) {
  auto& rest = *static_cast<std::span<const std::byte>*>(file->UserData);
  const std::size_t count = std::min<std::size_t>(size, rest.size());
  std::memcpy(target, rest.data(), count);
  rest = rest.subspan(count);
  return static_cast<int>(count);
}

void draw(const SavedImage& frame, int clear, const ColorMapObject& colors, Image& screen) {
  const GifImageDesc& place = frame.ImageDesc;
  for (int i = 0; i < place.Width * place.Height; ++i) {
    if (frame.RasterBits[i] != clear) {
      const GifColorType color = colors.Colors[frame.RasterBits[i]];
      screen.at(place.Left + i % place.Width, place.Top + i / place.Width) = {
          color.Red, color.Green, color.Blue, 255};
    }
  }
}

// As a viewer shows it that never wipes the screen unless a frame asks.
Playback played(std::span<const std::byte> bytes, int rounds = 1) {
  GifFileType* file = DGifOpen(&bytes, read_from_span, nullptr);
  if (file == nullptr || DGifSlurp(file) != GIF_OK) {
    throw std::runtime_error("not a sound GIF");
  }
  Playback playback;
  Image screen(file->SWidth, file->SHeight);
  for (int i = 0; i < rounds * file->ImageCount; ++i) {
    const SavedImage& frame = file->SavedImages[i % file->ImageCount];
    const Rect area = {frame.ImageDesc.Left, frame.ImageDesc.Top, frame.ImageDesc.Width,
                       frame.ImageDesc.Height};
    GraphicsControlBlock control;
    DGifSavedExtensionToGCB(file, i % file->ImageCount, &control);
    draw(frame, control.TransparentColor, *file->SColorMap, screen);
    playback.screens.push_back(screen);
    playback.areas.push_back(area);
    playback.delays.push_back(control.DelayTime);
    if (control.DisposalMode == DISPOSE_BACKGROUND) {
      paste(Image(area.width, area.height), screen, area.x, area.y);
    }
  }
  DGifCloseFile(file, nullptr);
  return playback;
}

Bytes encoded(const std::vector<Image>& frames, double seconds_each) {
  GifEncoder encoder(frames[0].width, frames[0].height, {red, green}, Repeat::forever);
  for (const Image& frame : frames) {
    encoder.add(frame, seconds_each);
  }
  return encoder.finish();
}

// A red dot that moves one pixel a frame over green.
std::vector<Image> moving_dot(int frame_count) {
  std::vector<Image> frames(frame_count, Image(100, 20, green));
  for (int i = 0; i < frame_count; ++i) {
    frames[i].at(i, 5) = red;
  }
  return frames;
}

TEST(Gif, PatchesThatComeAndGoLeaveNoGhostEvenAcrossTheLoop) {
  std::mt19937 random(1);
  const auto up_to = [&](unsigned limit) { return static_cast<int>(random() % limit); };
  std::vector<Image> frames = {Image(30, 20)};
  while (frames.size() < 200) {
    Image next = frames.back();
    const Image patch(1 + up_to(20), 1 + up_to(12), std::array{red, green, Rgba{}}[up_to(3)]);
    paste(patch, next, up_to(30) - 5, up_to(20) - 5);
    if (next != frames.back()) {
      frames.push_back(next);
    }
  }
  const Playback playback = played(encoded(frames, 0.04), 2);
  ASSERT_EQ(playback.screens.size(), 2 * frames.size());
  for (std::size_t i = 0; i < playback.screens.size(); ++i) {
    ASSERT_TRUE(playback.screens[i] == frames[i % frames.size()]) << i;
  }
}

TEST(Gif, StoresOnlyTheAreaThatChanged) {
  EXPECT_THAT(played(encoded(moving_dot(3), 0.1)).areas,
              ElementsAre(Rect{0, 0, 100, 20}, Rect{0, 5, 2, 1}, Rect{1, 5, 2, 1}));
}

TEST(Gif, RoundedDelaysAddUpToTheWhole) {
  EXPECT_THAT(played(encoded(moving_dot(6), 1.0 / 30)).delays, ElementsAre(3, 4, 3, 3, 4, 3));
}

TEST(Gif, NoDelayIsUnderTwoCentiseconds) {
  EXPECT_THAT(played(encoded(moving_dot(3), 0.001)).delays, ElementsAre(2, 2, 2));
}

TEST(Gif, EqualFramesAreStoredOnce) {
  const std::vector<Image> dot = moving_dot(2);
  EXPECT_THAT(played(encoded({dot[0], dot[0], dot[0], dot[1]}, 0.1)).delays, ElementsAre(30, 10));
}

TEST(Gif, AHoldTooLongForOneDelayTakesSeveral) {
  const std::vector<Image> frames = {Image(4, 4, red), Image(4, 4)};
  const Playback playback = played(encoded(frames, 700));
  EXPECT_THAT(playback.delays, ElementsAre(65535, 4465, 65535, 4465));
  EXPECT_TRUE(playback.screens == (std::vector{frames[0], frames[0], frames[1], frames[1]}));
}

}  // namespace
}  // namespace pliant
