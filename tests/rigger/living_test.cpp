// The layers of a portrait, and how its face, hair and arms move.
#include <gmock/gmock.h>

#include <map>
#include <random>

#include <pliant/actor.hpp>
#include <pliant/bake.hpp>

#include "character/check.hpp"
#include "pixels/colour.hpp"
#include "portrait.hpp"
#include "raster/rasterizer.hpp"
#include "rigger/builder/builder.hpp"

namespace pliant::puppets {
namespace {

using Settings = std::map<std::string, float>;

// A built character, ready to be looked at.
struct Staged {
  Built built;
  Baked baked = bake(built.character);

  explicit Staged(const Portrait& made, const Drawn& drawn = {})
      : built(build_character(made.image, made.plan, drawn)) {}

  Actor posed(const Settings& settings, std::string_view expression = "") const {
    Actor actor(baked.rig);
    for (const auto& [control, value] : settings) {
      actor.set_control(baked.rig.find(Kind::control, control), value);
    }
    actor.set_expression(baked.rig.find(Kind::expression, expression), true);
    actor.update(0);
    return actor;
  }

  Image draw(const Actor& actor) const {
    return Rasterizer(baked.pages).draw(actor.draw_list(), view_of(baked.rig.canvas()));
  }

  Image view(const Settings& settings, std::string_view expression = "") const {
    return draw(posed(settings, expression));
  }

  Rgba art_at(const std::string& id, Vec2 point) const {
    const Art& art = *std::ranges::find(built.character.art, id, &Art::id);
    return value_at(art.image, point - art.origin);
  }
};

const Staged& plain() {
  static const Staged staged(portrait());
  return staged;
}

bool is_like(Rgba one, Rgba other) { return one.a > 240 && channel_difference(one, other) < 25; }

Mask showing(const Image& image, Rgba colour) {
  return mask_where(image, [=](Rgba pixel) { return is_like(pixel, colour); });
}

int count_near(const Image& image, Rgba colour, Vec2 centre, int reach = 24) {
  const Rect around = grown({static_cast<int>(centre.x), static_cast<int>(centre.y)}, reach);
  return area(showing(cropped(image, around), colour));
}

Vec2 middle_of(const Mask& mask) {
  Vec2 sum;
  for_each_inside(mask, [&](int x, int y) { sum += pixel_centre(x, y); });
  return sum / static_cast<float>(area(mask));
}

int differing(const Image& one, const Image& other) {
  return area(mask_like(one, [&](int x, int y) {
    const Rgba a = one.at(x, y);
    const Rgba b = other.at(x, y);
    return std::abs(a.a - b.a) > 16 || (a.a > 128 && channel_difference(a, b) > 16);
  }));
}

TEST(Layers, AreInOrderAndAddUpToThePicture) {
  std::vector<std::string> ids;
  for (const Part& part : plain().built.character.parts) {
    if (!part.id.starts_with("eye_right") && !part.id.starts_with("mouth_")) {
      ids.push_back(part.id);
    }
  }
  EXPECT_THAT(ids, testing::ElementsAre("back_hair", "body", "clothes", "arm_left", "arm_right",
                                        "face", "eye_left_opening", "eye_left_white",
                                        "eye_left_iris", "eye_left_lashes", "eye_left_closed",
                                        "brow_left", "brow_right", "front_hair"));
  EXPECT_THAT(check(plain().built.character), testing::IsEmpty());
  EXPECT_LT(differing(plain().view({}), portrait().image), 20);
}

TEST(Layers, HaveWhatIsHiddenPaintedIn) {
  EXPECT_PRED2(is_like, plain().art_at("face", left_eye), skin);
  EXPECT_PRED2(is_like, plain().art_at("face", {200, 100}), skin);
  EXPECT_PRED2(is_like, plain().art_at("face", left_cheek), blush);
  EXPECT_PRED2(is_like, plain().art_at("back_hair", {132, 160}), hair);
  EXPECT_PRED2(is_like, plain().art_at("body", {200, 235}), (Rgba{215, 165, 135, 255}));
  EXPECT_PRED2(is_like, plain().art_at("clothes", {145, 420}), shirt);
  EXPECT_PRED2(is_like, plain().art_at("eye_left_white", left_eye), white);
}

TEST(Eyes, EachShutsAloneAndSteadilyOntoALine) {
  int last = 10000;
  for (const float open : {1.0F, 0.75F, 0.5F, 0.25F, 0.0F}) {
    const Image view = plain().view({{"eye_left_open", open}});
    const int eyeball = count_near(view, iris, left_eye) + count_near(view, white, left_eye);
    EXPECT_LT(eyeball, last) << open;
    EXPECT_EQ(eyeball == 0, open == 0) << open;
    EXPECT_GT(count_near(view, ink, left_eye, 20), 30) << open;
    EXPECT_EQ(count_near(view, iris, right_eye), count_near(portrait().image, iris, right_eye));
    last = eyeball;
  }
  const Image shut = plain().view({{"eye_left_open", 0}, {"head_pitch", 20}});
  EXPECT_EQ(count_near(shut, iris, left_eye, 34) + count_near(shut, white, left_eye, 34), 0);
}

TEST(Eyes, ALineThatTouchesOneStaysWholeInABlink) {
  Portrait made = portrait();
  const Segment strand = {left_eye + Vec2{-20, -60}, left_eye + Vec2{-20, 60}};
  made.fill(ink, Shown::eye, [&](Vec2 at) {
    return distance(strand, at) < 1.2F && std::abs(at.y - left_eye.y) < 9;
  });
  made.fill(ink, Shown::face, [&](Vec2 at) {
    return distance(strand, at) < 1.2F && std::abs(at.y - left_eye.y) >= 9;
  });
  const Image shut = Staged(made).view({{"eye_left_open", 0}});
  for (int down = -20; down <= 20; ++down) {
    const Vec2 point = {strand.from.x, left_eye.y + static_cast<float>(down)};
    EXPECT_GT(count_near(shut, ink, point, 2), 0) << down;
  }
}

TEST(Layers, HaveNoSlitBehindAFaintHairline) {
  Portrait made = portrait();
  const Vec2 jaw = {125, 170};
  for (int y = 160; y < 180; ++y) {
    made.image.at(125, y).a = 200;
  }
  EXPECT_EQ(Staged(made).art_at("back_hair", jaw).a, 255);
}

TEST(Eyes, TheIrisMovesWithinTheWhite) {
  const Mask eyeballs = united(showing(portrait().image, iris), showing(portrait().image, white));
  const Vec2 ahead = middle_of(showing(portrait().image, iris));
  const Mask looking = showing(plain().view({{"gaze_x", 1}, {"gaze_y", 1}}), iris);
  EXPECT_GT(middle_of(looking).x, ahead.x + 4);
  EXPECT_LT(middle_of(looking).y, ahead.y - 0.5F);
  EXPECT_EQ(area(difference(looking, dilated(eyeballs, 1))), 0);
}

TEST(Eyes, BrowsRiseAndLeaveSkinBehind) {
  const Image view = plain().view({{"brow_left_y", 1}});
  EXPECT_PRED2(is_like, value_at(view, left_eye - Vec2{0, 29}), skin);
  EXPECT_PRED2(is_like, value_at(view, left_eye - Vec2{0, 36}), ink);
  EXPECT_PRED2(is_like, value_at(view, right_eye - Vec2{0, 30}), ink);
}

// What is neither skin nor blush, around the mouth.
Rect mouth_in(const Image& view) {
  return extent(inverted(showing(cropped(view, {172, 196, 56, 38}), skin)));
}

TEST(Eyes, ABrowOverTheFringeLeavesHairBehind) {
  Portrait made = portrait();
  const Vec2 crossing = left_eye + Vec2{8, -30};
  made.line({crossing - Vec2{0, 30}, crossing + Vec2{0, 6}}, 5, lock, Shown::front_hair);
  made.line({left_eye + Vec2{-15, -30}, left_eye + Vec2{15, -30}}, 2, ink, Shown::brow);
  const Staged staged(made);
  EXPECT_TRUE(is_like(value_at(staged.view({}), crossing), ink));
  EXPECT_TRUE(is_like(value_at(staged.view({{"brow_left_y", 1}}), crossing), lock));
}

TEST(Mouth, AShutOneOpensWideOrRound) {
  const Rect shut = mouth_in(plain().view({}));
  const Rect open = mouth_in(plain().view({{"mouth_open", 1}}));
  EXPECT_GT(open.height, shut.height + 10);
  EXPECT_GT(mouth_in(plain().view({{"mouth_open", 1}, {"mouth_shape", 1}})).width, open.width + 3);
  EXPECT_LT(mouth_in(plain().view({{"mouth_open", 1}, {"mouth_shape", -1}})).width, open.width - 8);
}

TEST(Mouth, AnOpenOneRestsAsDrawnAndShuts) {
  const Portrait made = portrait({.has_open_mouth = true});
  const Staged staged(made);
  EXPECT_LT(differing(staged.view({}), made.image), 20);
  const Rect shut = mouth_in(staged.view({{"mouth_open", 0}}));
  EXPECT_LT(shut.height, 8);
  EXPECT_GT(shut.width, 30);
}

TEST(Head, NearerLayersSlideFartherAndOpenNoHole) {
  const auto slide = [](Rgba colour) {
    return middle_of(showing(plain().view({{"head_yaw", 30}}), colour)).x -
           middle_of(showing(plain().view({}), colour)).x;
  };
  EXPECT_GT(slide(iris), slide(skin) + 2);
  EXPECT_GT(slide(skin), slide(hair) + 8);
  for (const float yaw : {-30.0F, 0.0F, 30.0F}) {
    for (const float pitch : {-20.0F, 0.0F, 20.0F}) {
      const Image view =
          plain().view({{"head_yaw", yaw}, {"head_pitch", pitch}, {"head_roll", yaw / 2}});
      const Mask figure = alpha_mask(cropped(view, {120, 0, 160, 330}), 200);
      EXPECT_LT(area(figure) - area(largest_island(figure)), 10) << yaw << " " << pitch;
      EXPECT_LT(area(with_holes_filled(figure, 1000)) - area(figure), 10) << yaw << " " << pitch;
    }
  }
}

TEST(Head, WithADoubtfulMaskTurnsInOnePieceAndStillBlinks) {
  Portrait made = portrait();
  made.plan.parts.confidence[static_cast<std::size_t>(Shown::face)] = 0.3F;
  const Staged staged(made);
  EXPECT_THAT(staged.built.notes, testing::Contains(testing::HasSubstr("turns in one piece")));
  EXPECT_EQ(count_near(staged.view({{"eye_left_open", 0}}), iris, left_eye), 0);
}

TEST(Hair, ALockTrailsBehindAndSettles) {
  Actor actor = plain().posed({});
  const auto tip = [&] {
    return middle_of(showing(cropped(plain().draw(actor), {0, 300, 100, 60}), hair)).x;
  };
  const float at_rest = tip();
  for (int frame = 0; frame < 6; ++frame) {
    actor.set_wind({4000, 0});
    actor.update(1.0F / 30);
  }
  EXPECT_GT(tip(), at_rest + 3);
  actor.set_wind({});
  for (int frame = 0; frame < 150; ++frame) {
    actor.update(1.0F / 30);
  }
  EXPECT_NEAR(tip(), at_rest, 0.2F);
}

TEST(Arms, OneAgainstTheBodyWavesAndLeavesItWhole) {
  Actor actor = plain().posed({});
  actor.play(plain().baked.rig.find(Kind::clip, "wave"));
  for (int frame = 0; frame < 30; ++frame) {
    actor.update(1.0F / 30);
  }
  const Image view = plain().draw(actor);
  EXPECT_EQ(count_near(view, sleeve, {276, 490}), 0);
  EXPECT_GT(count_near(view, shirt, {235, 490}, 12), 570);
}

TEST(Cuts, NothingOfALayeredPortraitMovesOne) {
  const Image rest = cropped(plain().view({}), {0, 699, 400, 1});
  for (const float extreme : {-100.0F, 100.0F}) {
    Settings all;
    for (const Control& control : plain().built.character.controls) {
      all[control.id] = extreme;
    }
    EXPECT_EQ(cropped(plain().view(all), {0, 699, 400, 1}), rest);
  }
}

// The farthest that a vertex strays from its place in the figure, among those at a cut and all.
struct Strays {
  float at_cut = -1;
  float anywhere = 0;

  void add(const Actor& rest, const Actor& actor, Vec2 placement, const Segment& cut) {
    for (int part = 0; part < rest.visible_part_count(); ++part) {
      const std::span<const Vec2> drawn_at = rest.visible_part(part).vertices;
      for (std::size_t i = 0; i < drawn_at.size(); ++i) {
        const float way = distance(actor.visible_part(part).vertices[i] - placement, drawn_at[i]);
        anywhere = std::max(anywhere, way);
        at_cut = distance(cut, drawn_at[i]) < 1 ? std::max(at_cut, way) : at_cut;
      }
    }
  }
};

TEST(Cuts, NoSpringSwingsOneThroughALockInAWindOrWhenShaken) {
  Portrait made = portrait();
  made.fill({}, Shown::background, [](Vec2 at) { return at.x < 60; });
  const Segment cut = {{60, 250}, {60, 346}};
  made.plan.cuts.push_back(cut);
  const Rig rig = Staged(made).baked.rig;
  const Actor rest(rig);
  for (const bool is_windy : {true, false}) {
    Actor actor(rig);
    Strays strays;
    for (int frame = 0; frame < 30; ++frame) {
      const float side = frame % 10 < 5 ? -1 : 1;
      const Vec2 placement = is_windy ? Vec2{} : Vec2{64, 32} * side;
      actor.set_wind(is_windy ? Vec2{20'000 * side, -5000} : Vec2{});
      actor.set_placement({.origin = placement});
      actor.update(1.0F / 30);
      strays.add(rest, actor, placement, cut);
    }
    EXPECT_NEAR(strays.at_cut, 0, 1e-3F) << is_windy;
    EXPECT_GT(strays.anywhere, 3) << is_windy;
  }
}

TEST(Expressions, ALonePictureGetsFourThatDiffer) {
  std::vector<Image> views = {plain().view({})};
  for (const char* name : {"happy", "sad", "angry", "surprised"}) {
    const Image view = plain().view({}, name);
    for (const Image& other : views) {
      EXPECT_GT(differing(view, other), 100) << name;
    }
    views.push_back(view);
  }
}

Sibling sibling(const std::string& name, const Sitter& sitter) {
  Portrait made = portrait(sitter);
  return {name, std::move(made.image), std::move(made.plan)};
}

TEST(Siblings, BecomeExpressionsOutfitsAndPoses) {
  const Drawn drawn = {.siblings = {sibling("laugh", {.has_open_mouth = true}),
                                    sibling("asleep", {.has_shut_eyes = true}),
                                    sibling("red", {.top = throat}),
                                    sibling("party", {.has_shut_eyes = true, .top = iris})}};
  const Staged staged(portrait(), drawn);
  EXPECT_THAT(check(staged.built.character), testing::IsEmpty());
  EXPECT_LT(differing(staged.view({}), portrait().image), 20);
  for (const std::size_t i : {0, 1, 3}) {
    const Sibling& each = drawn.siblings[i];
    EXPECT_LT(differing(staged.view({}, each.name), each.figure), 20) << each.name;
  }
  Actor dressed = staged.posed({}, "laugh");
  dressed.set_outfit(staged.baked.rig.find(Kind::outfit, "red"), true);
  dressed.update(0);
  const Portrait both = portrait({.has_open_mouth = true, .top = throat});
  EXPECT_LT(differing(staged.draw(dressed), both.image), 20);

  // An expression stores only what differs, and still blinks.
  for (const Art& art : staged.built.character.art) {
    EXPECT_TRUE(!art.id.ends_with(".laugh") || art.id.starts_with("mouth_")) << art.id;
  }
  EXPECT_EQ(count_near(staged.view({{"eye_left_open", 0}}, "laugh"), iris, left_eye), 0);
}

TEST(Siblings, OneCalledDefaultWithOnlyASmallMarkIsKept) {
  Sibling marked = sibling("default", {});
  disc(marked.figure, {200, 400}, 4, white);
  const Staged staged(portrait(), {.siblings = {marked}});
  EXPECT_PRED2(is_like, staged.view({}, "default").at(200, 400), white);
}

TEST(Mouth, MovesWithItsMiddleWhenOnlyThatIsCorrected) {
  Portrait made = portrait();
  made.mark_opening("mouth", mouth_middle - Vec2{0, 25}, {18, 1.5F}, true);
  made.plan.landmarks["mouth"] = {mouth_middle, 1, false, true};
  EXPECT_EQ(mouth_in(Staged(made).view({{"mouth_open", 1}})),
            mouth_in(plain().view({{"mouth_open", 1}})));
}

TEST(References, HandDrawnOnesTakePriority) {
  Image flat = portrait().image;
  disc(flat, left_eye, 30, blush);
  const Staged staged(portrait(),
                      {{.flat = flat, .blink = portrait({.has_shut_eyes = true}).image}});
  EXPECT_PRED2(is_like, staged.art_at("face", left_eye), blush);
  EXPECT_LT(differing(staged.view({}), portrait().image), 20);
  EXPECT_PRED2(is_like, value_at(staged.view({{"eye_right_open", 0}}), right_eye - Vec2{0, 4}),
               throat);
}

TEST(OddPlans, AnyLandmarksAndMasksGiveACharacterThatPlays) {
  std::mt19937 random(3);
  const auto anywhere = [&] {
    return Vec2{static_cast<float>(random() % 500) - 50, static_cast<float>(random() % 500) - 50};
  };
  for (unsigned round = 0; round < 10; ++round) {
    Portrait made = portrait({.has_open_mouth = round % 2 == 0});
    for (auto& [name, landmark] : made.plan.landmarks) {
      landmark.at = random() % 20 < round ? anywhere() : landmark.at;
    }
    const Image image = made.image;
    for (unsigned blot = 0; blot < 2 * round; ++blot) {
      made.oval(anywhere(), {40, 25}, ink, static_cast<Shown>(random() % shown_count));
    }
    if (round == 1) {
      std::ranges::fill(made.plan.parts.pixels.values, Shown::face);
    }
    EXPECT_NO_THROW(bake(build_character(image, made.plan).character)) << round;
  }
}

}  // namespace
}  // namespace pliant::puppets
