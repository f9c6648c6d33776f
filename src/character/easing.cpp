// The named easings are Robert Penner's ("Programming Macromedia Flash MX", 2002).
#include "character/easing.hpp"

#include <array>

namespace pliant {
namespace {

// Each shape is given as it eases in; the other two forms mirror that.
using Shape = double (*)(double);

double cosine(double degrees) { return direction(static_cast<float>(degrees)).x; }

// e to a small power, by squaring: the C library's differs between machines.
double exponential(double power) {
  constexpr int squarings = 24;
  double result = 1 + power / (1 << squarings);
  for (int i = 0; i < squarings; ++i) {
    result *= result;
  }
  return result;
}

double sine(double t) { return 1 - cosine(90 * t); }
double quad(double t) { return t * t; }
double cubic(double t) { return t * t * t; }

double back(double t) {
  constexpr double pull = 1.70158;  // overshoots by a tenth
  return t * t * ((pull + 1) * t - pull);
}

double elastic(double t) {
  constexpr double growth = 6.931471805599453;  // ten doublings
  constexpr double period = 0.3;
  // Lowered to start at exactly zero, so that the curve has no step.
  const double size = (exponential(growth * t) - 1) / (exponential(growth) - 1);
  return size * cosine(360 * (1 - t) / period);
}

double bounce(double t) {
  // Arcs of one gravity, each half as long as the one before, counted back from the end.
  const double before_end = (1 - t) * 2.75;
  double peak = 0;
  double half_width = 1;
  while (before_end > peak + half_width && half_width > 0.125) {
    peak += 1.5 * half_width;
    half_width /= 2;
  }
  return half_width * half_width - (before_end - peak) * (before_end - peak);
}

double named_ease(Ease ease, double t) {
  static constexpr std::array<Shape, 6> shapes = {sine, quad, cubic, back, elastic, bounce};
  const int index = static_cast<int>(ease) - static_cast<int>(Ease::sine_in);
  const Shape shape = shapes.at(index / 3);
  switch (index % 3) {
    case 0:
      return shape(t);
    case 1:
      return 1 - shape(1 - t);
    default:
      return t < 0.5 ? shape(2 * t) / 2 : 1 - shape(2 - 2 * t) / 2;
  }
}

double bezier(double start, double leave, double arrive, double end, double t) {
  const double rest = 1 - t;
  return rest * rest * (rest * start + 3 * t * leave) + t * t * (3 * rest * arrive + t * end);
}

double bezier_value(const Key& from, const Key& to, double fraction) {
  // With both handles within the interval, time never runs backwards along the curve.
  double low = 0;
  double high = 1;
  for (int i = 0; i < 48; ++i) {
    const double middle = (low + high) / 2;
    (bezier(0, from.leave.x, from.arrive.x, 1, middle) < fraction ? low : high) = middle;
  }
  return bezier(from.value, double{from.value} + from.leave.y, double{to.value} + from.arrive.y,
                to.value, low);
}

}  // namespace

std::array<Key, 10> facets_between(const Key& from, const Key& to) {
  std::array<Key, 10> corners;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const double t = static_cast<double>(i) / corners.size();
    const double fraction = bezier(0, from.leave.x, from.arrive.x, 1, t);
    corners[i].time = static_cast<float>(from.time + (double{to.time} - from.time) * fraction);
    corners[i].value = static_cast<float>(bezier(from.value, double{from.value} + from.leave.y,
                                                 double{to.value} + from.arrive.y, to.value, t));
  }
  return corners;
}

double value_between(const Key& from, const Key& to, double fraction) {
  const double change = double{to.value} - from.value;
  switch (from.ease) {
    case Ease::step:
      return from.value;
    case Ease::linear:
      return from.value + change * fraction;
    case Ease::bezier:
    case Ease::faceted:
      return bezier_value(from, to, fraction);
    default:
      return from.value + change * named_ease(from.ease, fraction);
  }
}

}  // namespace pliant
