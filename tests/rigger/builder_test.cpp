// From a picture to a character: what is built, and how it moves.
#include "rigger/builder/builder.hpp"

#include <gmock/gmock.h>

#include <random>

#include <pliant/actor.hpp>
#include <pliant/bake.hpp>
#include <pliant/error.hpp>

#include "character/check.hpp"
#include "character/json/document.hpp"
#include "geometry/triangle.hpp"
#include "pixels/colour.hpp"
#include "pixels/resize.hpp"
#include "puppets.hpp"
#include "raster/rasterizer.hpp"
#include "rigger/builder/strain.hpp"
#include "rigger/clips/keys.hpp"
#include "rigger/rigger.hpp"
#include "sample.hpp"

namespace pliant {
namespace {

using puppets::disc;
using puppets::person;
using puppets::stroke;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// With the joints that it was drawn from, so that these tests don't hang on the planner.
Built built(const puppets::Puppet& puppet) {
  return build_character(puppet.image, {BodyKind::biped, puppet.joints});
}

const Character& mika() {
  static const Character character = rig_picture(mika_picture()).character;
  return character;
}

template <typename Thing>
std::vector<std::string> names_of(const std::vector<Thing>& things, std::string Thing::* name) {
  std::vector<std::string> names(things.size());
  std::ranges::transform(things, names.begin(), name);
  return names;
}

std::vector<std::string> body_parts(const Character& character) {
  std::vector<std::string> ids = names_of(character.parts, &Part::id);
  std::erase_if(ids, [](const std::string& id) {
    return id.starts_with("eye_") || id.starts_with("mouth_");
  });
  return ids;
}

// Calls `look` at every 1/30 s of a clip, both ends included.
template <typename Look>
void watch(const Rig& rig, std::string_view clip, Look look) {
  const int index = rig.find(Kind::clip, clip);
  ASSERT_GE(index, 0) << clip;
  Actor actor(rig);
  actor.play(index);
  actor.update(0);
  for (int frame = 0; frame <= std::lround(rig.clip(index).duration * 30); ++frame) {
    SCOPED_TRACE(std::string(clip) + ", frame " + std::to_string(frame));
    look(actor);
    actor.update(1.0F / 30);
  }
}

Vec2 place_of(const Actor& actor, std::string_view bone) {
  return actor.bone_world(actor.rig().find(Kind::bone, bone)).origin;
}

Image drawn(const Baked& baked, const Actor& actor, Rect area) {
  return Rasterizer(baked.pages).draw(actor.draw_list(), view_of(area));
}

TEST(Builder, MakesPartsOfClearLimbsAndGivesEveryStandardClip) {
  EXPECT_THAT(body_parts(mika()),
              ElementsAre("leg_left", "leg_right", "body", "arm_left", "arm_right"));
  EXPECT_THAT(names_of(mika().clips, &Clip::name),
              ElementsAre("idle", "nod", "shake", "talk", "wave", "walk", "jump"));
  EXPECT_THAT(check(mika()), IsEmpty());
}

TEST(Builder, ASmallSpriteStillWalks) {
  const Character small = rig_picture(shrunk_to_fit(mika_picture(), 275)).character;
  EXPECT_EQ(names_of(small.clips, &Clip::name), names_of(mika().clips, &Clip::name));
}

TEST(Builder, RestsAsThePicture) {
  const Baked baked = bake(mika());
  const Image rest = drawn(baked, Actor(baked.rig), baked.rig.canvas());
  ASSERT_EQ(whole(rest), whole(mika_picture()));
  for (std::size_t i = 0; i < rest.values.size(); ++i) {
    const Rgba wanted = mika_picture().values[i];
    ASSERT_NEAR(rest.values[i].a, wanted.a, 8) << i;
    // The features are unmixed from the skin, which rounds.
    ASSERT_TRUE(wanted.a < 255 || channel_difference(rest.values[i], wanted) <= 8) << i;
  }
}

TEST(Builder, MeshesAreDenserAtJoints) {
  const Geometry& body = *std::ranges::find(mika().geometries, "body", &Geometry::id);
  const auto vertices_near = [&](Vec2 point) {
    return std::ranges::count_if(body.vertices, [&](Vec2 at) { return distance(at, point) < 40; });
  };
  const Vec2 shoulder = place_of(Actor(bake_without_art(mika())), "upper_arm_left");
  const Vec2 in_the_pigtail = {140, 350};
  EXPECT_GT(vertices_near(shoulder), 3 * vertices_near(in_the_pigtail));
}

TEST(Builder, AHandDoesNotDragWhatLiesTwoPixelsFromIt) {
  puppets::Puppet puppet = person({.upper_arm = 20, .forearm = 12});
  const Vec2 palm = mix(puppet.joints["wrist_right"].at, puppet.joints["hand_right"].at, 0.5F);
  const Vec2 skirt = palm - Vec2{23.5F, 0};
  stroke(puppet.image, {250, 225}, skirt, 10, puppets::trousers);
  const Character character = built(puppet).character;

  ASSERT_THAT(names_of(character.parts, &Part::id), Contains("arm_right"));
  int looked_at = 0;
  for (const Geometry& geometry : character.geometries) {
    for (std::size_t i = 0; i < geometry.vertices.size() && geometry.id != "arm_right"; ++i) {
      if (distance(geometry.vertices[i], skirt) < 20) {
        ++looked_at;
        EXPECT_THAT(names_of(geometry.weights[i], &Influence::bone),
                    testing::Each(testing::Not(testing::ContainsRegex("hand|arm"))));
      }
    }
  }
  EXPECT_GT(looked_at, 0);
}

TEST(Builder, NoSeamOpensInAnyClip) {
  const Baked baked = bake(built(person({.upper_arm = 50, .forearm = 50, .leg = 10})).character);
  for (const char* clip : {"idle", "wave", "walk", "jump"}) {
    watch(baked.rig, clip, [&](const Actor& actor) {
      const Image frame = drawn(baked, actor, enclosing(actor.bounds()));
      // The bones run right through the seams.
      for (const auto& [from, to] : {std::pair{"upper_arm_right", "forearm_right"},
                                     {"upper_arm_left", "forearm_left"},
                                     {"thigh_left", "shin_left"}}) {
        for (int step = 0; step <= 100; ++step) {
          const Vec2 point = mix(place_of(actor, from), place_of(actor, to), step / 100.0F);
          ASSERT_EQ(value_at(frame, point - top_left(enclosing(actor.bounds()))).a, 255) << from;
        }
      }
    });
  }
}

TEST(Builder, ArmsOnTheHipsStayPutAndTheNoteSaysWhy) {
  const Built result = built(person({.upper_arm = 40, .forearm = -35}));
  EXPECT_THAT(names_of(result.character.parts, &Part::id),
              ElementsAre("leg_left", "leg_right", "body"));
  EXPECT_THAT(result.notes, Contains("no wave clip, because no arm stands clear of the body"));
}

TEST(Builder, ARobeJumpsButDoesNotWalk) {
  puppets::Puppet puppet = person({.leg = 0});
  stroke(puppet.image, {240, 280}, {240, 420}, 34, puppets::shirt);
  const Built result = built(puppet);
  EXPECT_THAT(result.notes, Contains("no walk clip, because no two legs stand apart"));
  EXPECT_THAT(names_of(result.character.clips, &Clip::name), Contains("jump"));
}

TEST(Builder, WavesTheHandThatHoldsNoStaff) {
  puppets::Puppet puppet = person();
  const Vec2 grip = puppet.joints["wrist_right"].at;
  stroke(puppet.image, grip + Vec2{20, -170}, grip + Vec2{-10, 170}, 4, puppets::ink);
  const Rig rig = bake_without_art(built(puppet).character);
  float highest = 480;
  watch(rig, "wave", [&](const Actor& actor) {
    highest = std::min(highest, place_of(actor, "hand_left").y);
    EXPECT_LT(distance(place_of(actor, "hand_right"), grip), 15);
  });
  EXPECT_LT(highest, puppet.joints["shoulder_left"].at.y);
}

TEST(Builder, GivesTheSameCharacterEveryTime) {
  const auto text_of = [](const Character& character) {
    return character_to_json(character, std::vector<std::string>(character.art.size(), "art.png"));
  };
  EXPECT_EQ(text_of(built(person()).character), text_of(built(person()).character));
}

TEST(Builder, FaintSpecksMoveNothingAndAnEarringStays) {
  Image clean = person().image;
  disc(clean, {285, 95}, 3, {255, 200, 0, 255});
  Image specked = clean;
  for (const Vec2 speck : {Vec2{3, 3}, {470, 20}, {240, 476}}) {
    disc(specked, speck, 1.5F, {0, 0, 0, 3});
  }
  const Baked wanted = bake(rig_picture(clean).character);
  const Baked found = bake(rig_picture(specked).character);
  const Actor actor(found.rig);
  EXPECT_TRUE(
      std::ranges::equal(actor.draw_list().positions, Actor(wanted.rig).draw_list().positions));
  EXPECT_EQ(place_of(actor, "root"), place_of(Actor(wanted.rig), "root"));
  EXPECT_EQ(drawn(found, actor, whole(clean)).at(285, 95), (Rgba{255, 200, 0, 255}));
}

TEST(Clips, KeepTheFeetPlanted) {
  const Rig rig = bake_without_art(mika());
  const Actor rest(rig);
  const auto slip = [&](const Actor& actor, const char* foot) {
    return distance(place_of(actor, foot), place_of(rest, foot));
  };
  for (const char* clip : {"idle", "nod", "shake", "talk", "wave"}) {
    watch(rig, clip, [&](const Actor& actor) {
      EXPECT_LT(std::max(slip(actor, "foot_left"), slip(actor, "foot_right")), 0.75F);
    });
  }
  float highest_step = 0;
  watch(rig, "walk", [&](const Actor& actor) {
    const auto [standing, stepping] =
        std::minmax({slip(actor, "foot_left"), slip(actor, "foot_right")});
    EXPECT_LT(standing, 0.75F);
    highest_step = std::max(highest_step, stepping);
  });
  EXPECT_GT(highest_step, 30);
}

TEST(Clips, EndWhereTheyStartAndNeverJerk) {
  const Rig rig = bake_without_art(mika());
  for (const Clip& clip : mika().clips) {
    std::vector<Vec2> path;
    watch(rig, clip.name,
          [&](const Actor& actor) { path.push_back(place_of(actor, "hand_right")); });
    EXPECT_LT(distance(path.front(), path.back()), 0.5F) << clip.name;
    for (std::size_t i = 2; i < path.size(); ++i) {
      const Vec2 change_of_pace = (path[i] - path[i - 1]) - (path[i - 1] - path[i - 2]);
      EXPECT_LT(length(change_of_pace), clip.name == "jump" ? 40 : 12) << clip.name << " " << i;
    }
  }
}

TEST(Clips, IdleStrainsNoFigureAndLowersATPose) {
  const puppets::Puppet t_pose = person({.upper_arm = 90, .forearm = 90});
  const Rig lowered = bake_without_art(built(t_pose).character);
  watch(lowered, "idle", [&](const Actor& actor) {
    EXPECT_GT(place_of(actor, "hand_left").y, t_pose.joints.at("wrist_left").at.y + 50);
  });
  for (const Character& character : {mika(), rig_picture(puppets::quadruped()).character}) {
    watch(bake_without_art(character), "idle",
          [](const Actor& actor) { EXPECT_FALSE(is_strained(actor, smearing)); });
  }
}

TEST(Clips, AnAnimalWalksOnItsLegsAndDoesNotWave) {
  const Rigged animal = rig_picture(puppets::quadruped());
  EXPECT_THAT(names_of(animal.character.clips, &Clip::name), ElementsAre("idle", "walk", "jump"));
  EXPECT_THAT(names_of(animal.character.parts, &Part::id), Contains("leg_4"));
}

TEST(Keys, AFewFollowASineAndAHoldStaysStill) {
  std::vector<float> samples(241);
  for (int i = 0; i <= 120; ++i) {
    samples[i] = 10 - 10 * direction(3.0F * i).x;
  }
  const std::vector<Key> keys = fit_keys(samples, 4, false, 0.05F);
  EXPECT_LE(keys.size(), 12U);
  Character character = {.canvas = {0, 0, 1, 1}, .bones = {{.id = "root"}}};
  character.clips = {{"sine", 4, LoopMode::once, {{{"root", Property::x}, keys}}}};
  int frame = 0;
  watch(bake(character).rig, "sine", [&](const Actor& actor) {
    EXPECT_NEAR(actor.bone_local(0).x, samples[2 * frame++], 0.06);
  });
}

// Every vertex within a pixel of the line must stay where it is.
void expect_cut_holds(const Character& character, const Segment& cut) {
  const Rig rig = bake_without_art(character);
  const Actor rest(rig);
  int on_the_cut = 0;
  const auto look = [&](const Actor& actor) {
    // The face's parts come and go, but after those of the body.
    for (int part = 0; part < std::ssize(body_parts(character)); ++part) {
      const std::span<const Vec2> drawn_at = rest.visible_part(part).vertices;
      for (std::size_t i = 0; i < drawn_at.size(); ++i) {
        if (distance(cut, drawn_at[i]) < 1) {
          ++on_the_cut;
          ASSERT_LT(distance(actor.visible_part(part).vertices[i], drawn_at[i]), 1e-3F);
        }
      }
    }
  };
  for (const Clip& clip : character.clips) {
    watch(rig, clip.name, look);
  }
  for (const float extreme : {-1000.0F, 1000.0F}) {
    Actor actor(rig);
    for (int control = 0; control < rig.count(Kind::control); ++control) {
      actor.set_control(control, extreme);
    }
    actor.update(0);
    look(actor);
  }
  EXPECT_GT(on_the_cut, 0);
}

TEST(Cuts, NoClipOrControlMovesOne) {
  // Through the arms and chest; the same inside padding; and through a pigtail at the side.
  const Image bust = cropped(mika_picture(), {0, 0, 800, 620});
  const Rigged rigged = rig_picture(bust);
  expect_cut_holds(rigged.character, {{0, 620}, {800, 620}});
  EXPECT_THAT(rigged.notes, Contains("no jump clip, because the figure is cut off"));
  expect_cut_holds(rig_picture(cropped(bust, {0, 0, 800, 700})).character, {{0, 620}, {800, 620}});
  expect_cut_holds(rig_picture(cropped(bust, {0, 0, 680, 620})).character, {{680, 0}, {680, 620}});
}

TEST(Cuts, OneThatCrossesAHemAtASlantIsHeldToo) {
  const Character character = rig_picture(cropped(mika_picture(), {0, 0, 800, 760})).character;
  expect_cut_holds(character, {{320, 760}, {480, 760}});
}

std::vector<Image> odd_pictures() {
  constexpr Rgba blue = {30, 60, 200, 255};
  std::vector<Image> pictures(7, Image(200, 160));
  disc(pictures[0], {100, 80}, 60, blue);
  pictures[1].at(50, 50) = blue;
  stroke(pictures[2], {0, 80}, {200, 80}, 0.6F, blue);
  disc(pictures[3], {100, 80}, 70, blue);
  disc(pictures[3], {100, 80}, 55, {});
  disc(pictures[4], {30, 30}, 20, blue);
  disc(pictures[4], {170, 130}, 20, blue);
  disc(pictures[5], {100, 80}, 60, {30, 60, 200, 40});
  std::mt19937 random(5);
  for (Rgba& pixel : pictures[6].values) {
    pixel = random() % 3 == 0 ? blue : Rgba{};
  }
  pictures.push_back(cropped(person().image, {240, 0, 240, 480}));
  pictures.push_back(cropped(person().image, {190, 20, 100, 100}));
  pictures.push_back(cropped(pictures[0], {99, 0, 1, 160}));
  return pictures;
}

void expect_playable(const Character& character) {
  for (const Finding& finding : check(character)) {
    ADD_FAILURE() << finding.subject << ": " << finding.cause;
  }
  const Rig rig = bake_without_art(character);
  for (const Clip& clip : character.clips) {
    watch(rig, clip.name,
          [](const Actor& actor) { EXPECT_TRUE(std::isfinite(length(actor.bounds().size()))); });
  }
}

TEST(OddPictures, GetASoundRig) {
  const std::vector<Image> pictures = odd_pictures();
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    SCOPED_TRACE(i);
    expect_playable(rig_picture(pictures[i]).character);
  }
}

TEST(OddPictures, AnEmptyOneIsAPlainError) { EXPECT_THROW(rig_picture(Image(64, 64)), Error); }

TEST(OddPictures, AnyLandmarksGiveASoundRig) {
  std::mt19937 random(11);
  for (int round = 0; round < 12; ++round) {
    SCOPED_TRACE(round);
    puppets::Puppet puppet = person();
    for (auto& [name, landmark] : puppet.joints) {
      const Vec2 anywhere = {static_cast<float>(random() % 480),
                             static_cast<float>(random() % 480)};
      if (round == 0 || random() % 12 < static_cast<unsigned>(round)) {
        landmark.at = round == 0 ? Vec2{240, 200} : anywhere;
      }
    }
    expect_playable(built(puppet).character);
  }
}

TEST(OddPictures, DoubtfulLandmarksAreNamed) {
  const Rigged rigged = rig_picture(person({.upper_arm = 0, .forearm = -10}).image);
  EXPECT_THAT(rigged.notes,
              Contains(testing::AllOf(HasSubstr("doubtful"), HasSubstr("elbow_left"))));
}

}  // namespace
}  // namespace pliant
