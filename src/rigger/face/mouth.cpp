// A mouth that is drawn shut is slit along its line, and an inside is painted for it. One that is
// drawn open is squeezed between its lips.
#include "geometry/rounding.hpp"
#include "pixels/quantile.hpp"
#include "pixels/rect.hpp"
#include "rigger/face/kinds.hpp"
#include "rigger/face/lip_line.hpp"
#include "rigger/face/sheet.hpp"
#include "rigger/numbers.hpp"

namespace pliant::face {
namespace {

struct MouthState {
  float open = 0;
  float shape = 0;  // -1 round, 1 wide
  float smile = 0;
};

// Where a point goes in a state, before the corners move.
using Opening = std::function<Vec2(Vec2 point, Half half, const MouthState& state)>;

struct MouthRig {
  float left = 0;
  float right = 0;
  float head = 0;
  Curve line;            // of the shut mouth
  float suppleness = 1;  // how much of the usual change of shape it can take

  float width() const { return right - left; }
  float middle() const { return (left + right) / 2; }
  // How far the line hangs below its corners; negative for a frown.
  float sag_at(float x) const {
    return line(x) - std::lerp(line(left), line(right), ramp(x, left, right));
  }
  float sag() const { return sag_at(middle()); }
};

Shaping in_state(const MouthRig& rig, const Opening& opening, MouthState state) {
  return [=](Vec2 point, Half half) {
    const float outwards = 1 - arch(point.x, rig.left, rig.right);
    const float curl = std::min(0.16F * rig.width(), 0.028F * rig.head);
    // A round mouth and a frown both lose the smile that they are drawn with.
    const float lost = std::max({-0.7F * rig.suppleness * state.shape, -1.1F * state.smile, 0.0F});
    const float undone = rig.sag() > 0 ? lost * (rig.sag_at(point.x) - 0.6F * rig.sag()) : 0;
    const float raised = std::max(curl - 0.5F * std::max(rig.sag(), 0.0F), 0.4F * curl);
    const float lift = state.smile * (state.smile > 0 ? raised : curl);
    const float slim = rig.suppleness * (rig.width() > 0.14F * rig.head ? 0.42F : 0.28F);
    const float scale =
        1 + state.shape * (state.shape > 0 ? 0.16F : slim) + 0.07F * std::max(state.smile, 0.0F);
    const Vec2 opened = opening(point, half, state);
    return Vec2{rig.middle() + (opened.x - rig.middle()) * scale,
                opened.y - lift * (outwards - 0.4F) - undone};
  };
}

void add_mouth_shapes(Sheet& sheet, const MouthRig& rig, const Opening& opening) {
  const auto at = [&](MouthState state) { return in_state(rig, opening, state); };
  sheet.add_shape("mouth_shut", at({}))
      .add_shape("mouth_open", at({.open = 1}))
      .add_shape("mouth_wide", at({0, 1}), at({}))
      .add_shape("mouth_round", at({0, -1}), at({}))
      .add_shape("mouth_open_wide", at({1, 1}), at({.open = 1}))
      .add_shape("mouth_open_round", at({1, -1}), at({.open = 1}))
      .add_shape("mouth_smile", at({.smile = 1}), at({}))
      .add_shape("mouth_frown", at({.smile = -1}), at({}));
}

// How far the lips part, in the middle.
struct Gape {
  float up = 0;
  float down = 0;
  float widening = 1;  // a tiny mouth grows as it opens
};

Gape find_gape(const Sitting& sitting, const Lifted& mouth, const MouthRig& rig) {
  const float head = rig.head;
  float height = std::clamp(0.45F * rig.width(), 0.062F * head, 0.1F * head);
  const float up = 0.2F * height + std::clamp(0.6F * rig.sag(), 0.0F, 0.6F * height);
  if (const auto chin = sitting.plan.landmarks.find("chin"); chin != sitting.plan.landmarks.end()) {
    const Band lips = mouth.hull(mouth.ink);
    const float room = (inverse(mouth.to_picture) * chin->second.at).y - lips.bottom(lips.middle());
    height = std::clamp(up + 0.55F * room, 0.045F * head, height);
  }
  return {up, std::max(height - up, 0.2F * height),
          std::clamp(0.1F * head / rig.width(), 1.0F, 2.0F)};
}

Opening parting(const MouthRig& rig, const Gape& gape) {
  return [=](Vec2 point, Half half, const MouthState& state) {
    const float curve = arch(point.x, rig.left, rig.right);
    const float round = std::max(-state.shape, 0.0F);
    const float height = 1 + 0.1F * round - 0.2F * std::max(state.shape, 0.0F);
    const float up = gape.up * (1 - 0.5F * round) + 0.3F * round * (gape.up + gape.down);
    const float down = gape.up + gape.down - up;
    const float roundness = (half == Half::upper ? 0.6F : 0.7F) * (1 - round) + round;
    const float move =
        (half == Half::upper ? -up : down) * (curve + (std::sqrt(curve) - curve) * roundness);
    const Vec2 opened = {rig.middle() + (point.x - rig.middle()) * gape.widening,
                         point.y + move * height};
    return mix(point, opened, state.open);
  };
}

// Art of a flat colour where `depth`, in pixels, is positive.
Image filled(const Lifted& mouth, Rgb colour, const std::function<float(Vec2)>& depth) {
  return plane_of(mouth.window.width, mouth.window.height, [&](int x, int y) {
    const float cover = ramp(depth(mouth.place_of(x, y)), -0.5F, 0.5F);
    return cover > 0 ? to_rgba(colour, to_byte(255 * cover)) : Rgba{};
  });
}

struct MouthColours {
  Rgb inside;
  Rgb tongue;
  Rgb teeth;
};

// A picture in one ink gets a mouth in that ink.
MouthColours colours_for(const Lifted& mouth, Rgb line) {
  const Rgb skin = mouth.ground;
  if (chroma(skin) < 14 && (chroma(line) < 20 || skin.r - skin.b < 4)) {
    return {line, mix(line, skin, 0.55F), skin};
  }
  const float light = 0.55F + 0.45F * luma(skin) / 255;
  const Rgb inside = mix(Rgb{140, 45, 55} * light, line, luma(line) < 90 ? 0.45F : 0.2F);
  return {inside, mix(Rgb{228, 120, 125} * light, skin, 0.15F),
          mix(Rgb{255, 255, 255}, skin, 0.2F) * (0.75F + 0.25F * light)};
}

void add_inside(const Lifted& mouth, const MouthRig& rig, const Gape& gape, Rgb line,
                std::vector<Sheet>& sheets) {
  const MouthColours colours = colours_for(mouth, line);
  const float height = gape.up + gape.down;
  const float centre = rig.line(rig.middle());
  const auto across = [&](Vec2 point) { return (point.x - rig.middle()) / (rig.width() / 2); };
  const auto within = [&](Vec2 point) {
    return std::min(rig.width() * (1.1F - std::abs(across(point))) / 2 + 2,
                    1.2F * height + std::abs(rig.sag()) - std::abs(point.y - centre));
  };
  const auto tongue = [&](Vec2 point) {
    const float top = centre - 0.42F * height * (1 - 1.6F * across(point) * across(point));
    return std::min({point.y - top, centre + 0.6F * height - point.y, within(point)});
  };
  const auto teeth = [&](Vec2 point) {
    const float below = point.y - rig.line(point.x);
    return std::min({0.2F * height - below, below + 0.5F * height, within(point)});
  };
  const Opening lips = parting(rig, gape);
  const auto add = [&](const char* id, const Image& art, const Opening& opening) {
    Sheet& sheet = sheets.emplace_back(mouth, id, art);
    add_mouth_shapes(sheet.add_cover(Half::upper).clip_to("mouth_opening"), rig, opening);
  };
  const auto with_jaw = [&](float share) {
    return [&, share](Vec2 point, Half, const MouthState& state) {
      return Vec2{lips(point, Half::lower, state).x, point.y + share * gape.down * state.open};
    };
  };
  add("mouth_inside", filled(mouth, colours.inside, within), with_jaw(0));
  // Both start behind the lips, and come into view as those part.
  add("mouth_tongue", filled(mouth, colours.tongue, tongue),
      [&](Vec2 point, Half half, const MouthState& state) {
        return with_jaw(1)(point, half, state) + Vec2{0, 0.34F * height * (1 - state.open)};
      });
  add("mouth_teeth", filled(mouth, colours.teeth, teeth),
      [&](Vec2 point, Half, const MouthState& state) {
        return lips(point, Half::upper, state) - Vec2{0, 0.15F * height * (1 - state.open)};
      });
}

// Pursing a mouth bares what was painted in at its corners, and crumples a crooked line.
float suppleness_of(const Lifted& mouth, const Curve& line, float head) {
  const auto [highest, lowest] = std::ranges::minmax(line.knots, {}, &Vec2::y);
  const float crookedness = (lowest.y - highest.y) / (line.right() - line.left());
  // One in a beard has taken the skin around it along.
  const Band whole = mouth.hull(mouth.ink);
  const float height = whole.height_at(whole.middle()) / head;
  return std::max(std::min({ramp(mouth.torn, 0.15F, 0.03F), ramp(crookedness, 0.3F, 0.15F),
                            ramp(height, 0.11F, 0.08F)}),
                  0.25F);
}

std::optional<Mouth> open_a_shut_one(const Sitting& sitting, const Lifted& mouth) {
  const LipLine lip = find_lip_line(sitting, mouth);
  constexpr float least_drawn = 0.3F;
  if (lip.drawn_share < least_drawn) {
    return std::nullopt;
  }
  const MouthRig rig = {lip.line.left(), lip.line.right(), sitting.frame.head, lip.line,
                        suppleness_of(mouth, lip.line, sitting.frame.head)};
  const Gape gape = find_gape(sitting, mouth, rig);
  const Opening lips = parting(rig, gape);
  const std::vector<float> inner = columns_across(rig.left, rig.right, 17);
  std::vector<float> columns = inner;
  const Band outer = enclosure_of(mouth, columns);
  const auto add_lips = [&](Sheet& sheet, const Curve& top, const Curve& upper_edge,
                            const Curve& lower_edge, const Curve& bottom) {
    sheet.add_strip(columns, {lower_edge, bottom}, Half::lower)
        .add_strip(columns, {top, upper_edge}, Half::upper);
    add_mouth_shapes(sheet, rig, lips);
  };

  std::vector<Sheet> sheets;
  add_mouth_shapes(
      sheets.emplace_back(mouth, "mouth_opening", Image()).add_outline(inner, {rig.line, rig.line}),
      rig, lips);
  add_inside(mouth, rig, gape, lip.colour, sheets);

  // Each lip takes half of the drawn line, and this gives both their weight back.
  const Image rim = stroke(
      mouth, rig.line,
      [&](float x) {
        return std::min(0.8F * lip.width, 0.008F * rig.head + 0.6F) *
               (0.6F + 0.4F * arch(x, rig.left, rig.right));
      },
      lip.colour);
  const Curve over = shifted(rig.line, -1.5F * lip.width - 2);
  const Curve under = shifted(rig.line, 1.5F * lip.width + 2);
  add_lips(sheets.emplace_back(mouth, "mouth_rim", rim), over, under, over, under);
  const auto above = [&](float x) { return std::min(outer.top(x), rig.line(x) - 1); };
  const auto below = [&](float x) { return std::max(outer.bottom(x), rig.line(x) + 1); };
  add_lips(sheets.emplace_back(mouth, "mouth_lips", mouth.art), curve_through(columns, above),
           rig.line, rig.line, curve_through(columns, below));
  return Mouth{feature_of(mouth, sheets), 0, 0.3F * gape.down};
}

// How thick the lips, or the line, around an open mouth are.
float rim_thickness(const Lifted& mouth, const Band& whole) {
  std::vector<float> runs;
  const float quarter = whole.width() / 4;
  for (const float x : columns_across(whole.left() + quarter, whole.right() - quarter, 7)) {
    const auto colour_at = [&](float up) {
      return to_rgb(value_at(mouth.picture, mouth.in_window({x, whole.bottom(x) - up})));
    };
    float run = 2;
    while (run < 0.4F * whole.height_at(x) &&
           distance(colour_at(run - 1), colour_at(run + 1)) < 55) {
      run += 0.5F;
    }
    runs.push_back(run < 0.4F * whole.height_at(x) ? run : 0);
  }
  return quantile(std::move(runs), 0.5F);
}

Mouth shut_an_open_one(const Sitting& sitting, const Lifted& mouth) {
  const float head = sitting.frame.head;
  const Band whole = mouth.hull(mouth.ink);
  const std::vector<float> inner = columns_across(whole.left(), whole.right(), 13);
  const auto third_down = [&](float x) { return whole.top(x) + 0.36F * whole.height_at(x); };
  const MouthRig rig = {whole.left(), whole.right(), head,
                        smoothed(curve_through(inner, third_down), 12)};
  const float height = whole.height_at(whole.middle());
  // An artist who drew both states has said how far it opens.
  const float rest =
      mouth.shut.empty() ? rounded(std::clamp(height / (0.12F * head), 0.55F, 0.9F), 2) : 1;
  const Rgb darkest = darkest_of(mouth.picture, mouth.ink, 0.12F);
  const Rgb colour = luma(darkest) < 0.8F * luma(mouth.ground) ? darkest : mouth.ground * 0.6F;
  const float drawn_with = sitting.pen.width > 0 ? sitting.pen.width : 0.016F * head;
  const float pen = std::max(std::min(drawn_with, 0.025F * head), 0.008F * head + 0.4F);

  // Painted lips stay, and meet. A mere outline gives way to one line.
  Image line =
      mouth.shut.empty() ? drawn_art(mouth, sitting.references.mouth_closed, head) : mouth.shut;
  const float rim = rim_thickness(mouth, whole);
  const bool has_lips =
      line.empty() && rim > 0.016F * head + 1 && rim > 1.5F * pen &&
      chroma(to_rgb(value_at(
          mouth.picture,
          mouth.in_window({whole.middle(), whole.bottom(whole.middle()) - rim / 2})))) > 35;
  const auto lip_at = [&](float x, float share) {
    return std::min(has_lips ? share * rim : pen, 0.45F * whole.height_at(x));
  };
  const Curve top = curve_through(inner, [&](float x) { return whole.top(x) + lip_at(x, 0.7F); });
  const Curve bottom =
      curve_through(inner, [&](float x) { return whole.bottom(x) - lip_at(x, 1); });
  const Opening squeezing = [&](Vec2 point, Half, const MouthState& state) {
    const float beyond = point.y - std::clamp(point.y, top(point.x), bottom(point.x));
    const Vec2 shut = {point.x, rig.line(point.x) + beyond * (has_lips ? 1 : 0.5F)};
    return mix(shut, point, state.open / rest);
  };

  std::vector<float> columns = inner;
  const Band outer = enclosure_of(mouth, columns);
  std::vector<Sheet> sheets;
  sheets.emplace_back(mouth, has_lips ? "mouth_lips" : "mouth_drawn", mouth.art)
      .add_strip(columns, {outer.top, top, bottom, outer.bottom}, Half::upper);
  add_mouth_shapes(sheets.back(), rig, squeezing);
  const auto width_at = [&](float x) { return pen * (0.6F + 0.5F * arch(x, rig.left, rig.right)); };
  line = line.empty() ? stroke(mouth, rig.line, width_at, colour) : line;
  add_mouth_shapes(sheets.emplace_back(mouth, "mouth_closed", line).add_cover(Half::upper), rig,
                   [](Vec2 point, Half, const MouthState&) { return point; });
  return {feature_of(mouth, sheets), rest, 0.2F * height / rest};
}

}  // namespace

std::optional<Mouth> make_mouth(const Sitting& sitting, const Lifted& mouth) {
  if (!mouth.shut.empty()) {
    return shut_an_open_one(sitting, mouth);
  }
  const Landmark& landmark = sitting.plan.landmarks.at("mouth");
  const Band whole = mouth.hull(mouth.ink);
  const int hull_area = area(mouth.pixels_in(whole));
  // Without masks nothing says whether it is shut; and a line is no open mouth, whatever they say.
  const bool is_solid = 10 * area(with_holes_filled(mouth.ink, hull_area)) > 7 * hull_area &&
                        whole.height_at(whole.middle()) > 0.028F * sitting.frame.head;
  const bool is_open =
      !landmark.is_shut &&
      (is_solid || (!sitting.plan.parts.pixels.empty() && 10 * area(mouth.hole) > 9 * hull_area &&
                    whole.height_at(whole.middle()) > 0.04F * sitting.frame.head));
  return is_open ? shut_an_open_one(sitting, mouth) : open_a_shut_one(sitting, mouth);
}

}  // namespace pliant::face
