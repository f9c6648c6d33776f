// Simple figures whose joints are known.
#pragma once

#include <pliant/image.hpp>

#include "geometry/segment.hpp"
#include "pixels/rect.hpp"
#include "rigger/plan.hpp"

namespace pliant::puppets {

inline constexpr Rgba skin = {240, 200, 170, 255};
inline constexpr Rgba hair = {70, 40, 110, 255};
inline constexpr Rgba shirt = {50, 140, 90, 255};
inline constexpr Rgba trousers = {40, 60, 130, 255};
inline constexpr Rgba ink = {20, 20, 20, 255};

inline void paint(Image& image, Rect rect, Rgba colour) {
  paste(Image(rect.width, rect.height, colour), image, rect.x, rect.y);
}

// Paints a line with round ends.
inline void stroke(Image& image, Vec2 from, Vec2 to, float radius, Rgba colour) {
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      if (distance(Segment{from, to}, pixel_centre(x, y)) <= radius) {
        image.at(x, y) = colour;
      }
    }
  }
}

inline void disc(Image& image, Vec2 centre, float radius, Rgba colour) {
  stroke(image, centre, centre, radius, colour);
}

struct Puppet {
  Image image;
  Landmarks joints;
};

// Angles are in degrees outwards from straight down.
struct Stance {
  float upper_arm = 40;
  float forearm = 40;
  float leg = 6;
};

// A person of five heads, on a canvas of 480 x 480.
inline Puppet person(Stance stance = {}) {
  Puppet puppet = {Image(480, 480), {}};
  Image& image = puppet.image;
  puppet.joints = {{"head_top", {{240, 30}}}, {"chin", {{240, 112}}}, {"neck", {{240, 128}}}};
  stroke(image, {240, 100}, {240, 130}, 11, {215, 165, 135, 255});
  for (const float sign : {-1.0F, 1.0F}) {
    const std::string side = sign < 0 ? "_left" : "_right";
    const auto joint = [&](const char* name, Vec2 from, float angle, float length) {
      return puppet.joints[name + side].at = from + direction(90 - sign * angle) * length;
    };
    const Vec2 hip = joint("hip", {240 + sign * 20, 262}, 0, 0);
    const Vec2 knee = joint("knee", hip, stance.leg, 82);
    const Vec2 ankle = joint("ankle", knee, stance.leg, 76);
    const Vec2 foot = joint("foot", ankle + Vec2{sign * 5, 0}, 0, 28);
    stroke(image, hip, ankle + Vec2{0, 4}, 15, trousers);
    stroke(image, foot + Vec2{-8, -12}, foot + Vec2{8, -12}, 12, ink);

    const Vec2 shoulder = joint("shoulder", {240 + sign * 38, 140}, 0, 0);
    const Vec2 elbow = joint("elbow", shoulder, stance.upper_arm, 68);
    const Vec2 wrist = joint("wrist", elbow, stance.forearm, 60);
    const Vec2 hand = joint("hand", wrist, stance.forearm, 32);
    stroke(image, shoulder, elbow, 11, shirt);
    stroke(image, elbow, wrist, 9, skin);
    stroke(image, mix(wrist, hand, 0.35F), mix(wrist, hand, 0.65F), 11, skin);
    stroke(image, {240, 138}, shoulder, 12, shirt);
    stroke(image, {240 + sign * 12, 150}, {240 + sign * 12, 250}, 23, shirt);
  }
  disc(image, {240, 66}, 36, hair);
  disc(image, {240, 82}, 30, skin);
  disc(image, {227, 76}, 5, ink);
  disc(image, {253, 76}, 5, ink);
  stroke(image, {234, 98}, {246, 98}, 1.2F, ink);
  return puppet;
}

// Seen from the side, facing right.
inline Image quadruped() {
  Image image(480, 320);
  stroke(image, {130, 140}, {320, 140}, 48, hair);
  stroke(image, {330, 130}, {390, 70}, 22, hair);
  stroke(image, {390, 65}, {440, 85}, 26, hair);
  stroke(image, {100, 120}, {25, 60}, 7, hair);
  for (const float x : {120.0F, 170.0F, 280.0F, 330.0F}) {
    stroke(image, {x, 150}, {x, 290}, 12, hair);
  }
  return image;
}

}  // namespace pliant::puppets
