// Clips that one document takes from another.
#include "character/borrow.hpp"

#include <gmock/gmock.h>

#include <pliant/actor.hpp>
#include <pliant/bake.hpp>

#include "character/parcel.hpp"
#include "runtime/rig_data.hpp"
#include "support/characters.hpp"
#include "support/full_character.hpp"

namespace pliant {
namespace {

// What a clip's cues say, and the value of every channel, ten times a second.
struct Performance {
  std::vector<std::string> cues;
  std::vector<float> values;
};

Performance performance_of(const Rig& rig, const std::string& clip) {
  Performance performance;
  Actor actor(rig);
  actor.play(rig.find(Kind::clip, clip));
  for (int frame = 0; frame < 20; ++frame) {
    actor.update(0.1F);
    for (const Event& event : actor.events()) {
      const std::size_t size = event.sound < 0 ? 0 : rig.sound(event.sound).size();
      performance.cues.push_back(std::string(event.name) + " " + std::to_string(size));
    }
    for (std::uint32_t channel = 0; channel < rig.data().layout.size(); ++channel) {
      const auto [property, index] = rig.data().layout.address(channel);
      performance.values.push_back(actor.value(property, static_cast<int>(index)));
    }
  }
  return performance;
}

// Gives the borrower, after holding it to what the runtime makes of the two.
Character borrowed_as_by_a_rig(Character borrower, const Character& lender) {
  std::vector<std::string> unmatched;
  const Rig wanted = bake(borrower).rig.with_clips_of(bake(lender).rig, &unmatched);
  EXPECT_EQ(borrow_clips(borrower, lender).unmatched, unmatched);
  const Rig rig = bake(borrower).rig;
  for (const Clip& clip : lender.clips) {
    const Performance found = performance_of(rig, clip.name);
    const Performance expected = performance_of(wanted, clip.name);
    EXPECT_EQ(found.cues, expected.cues) << clip.name;
    EXPECT_THAT(found.values, testing::Pointwise(testing::FloatNear(1e-3F), expected.values))
        << clip.name;
  }
  return borrower;
}

Character lending_arm() {
  Character arm = two_bone_arm();
  arm.bones.push_back({.id = "tail", .parent = "upper"});
  for (const char* variant : {"default", "fist", "claw"}) {
    add_square(arm, "hand", "lower", {0, 0, 8, 8}, {9, 9, 9, 255}, variant);
  }
  arm.parts.back().color.opacity = 0.8F;
  arm.controls = {{"smile", -1, 1, 0.25F}};
  arm.poses = {{"up",
                {{{"lower", Property::rotation}, 40},
                 {{"lower", Property::scale_x}, 2},
                 {{"tail", Property::x}, 5},
                 {{"hand", Property::opacity}, 0.5F},
                 {{"hand", Property::variant}, 0, "fist"},
                 {{"smile", Property::value}, 0.5F}},
                "raised"},
               {"scratch", {{{"hand", Property::variant}, 0, "claw"}}},
               {"unused"}};
  const Track swing = {{"upper", Property::rotation}, {{0, 0, Ease::back_in}, {1, 30}}};
  const Track lost = {{"removed", Property::x}, {{0, 1}}};
  arm.clips = {{"cheer", 1, LoopMode::loop, {swing, lost}, {{"", {{"up", 0.5F}, {"", 0.5F}}}}},
               {"fight", 0, LoopMode::once, {}, {{"", {{"up", 0.5F}, {"scratch", 0.5F}}, 0.5F}}}};
  return arm;
}

// The same names, under other ids and with other rest values.
Character borrowing_arm() {
  Character arm = {.canvas = {0, 0, 50, 50}};
  arm.bones = {{"b", "lower", "a", {30, 0, 20, 3}}, {"a", "upper"}};
  for (const char* variant : {"fist", "open", "default"}) {
    add_square(arm, "paw", "b", {0, 0, 8, 8}, {9, 9, 9, 255}, variant);
  }
  arm.parts[0].name = "hand";
  arm.parts[0].variant = "open";
  arm.parts[0].color.opacity = 0.5F;
  arm.controls = {{"smile", -1, 1, -0.5F}};
  arm.poses = {{"up", {{{"a", Property::y}, 7}}}};
  return arm;
}

TEST(Borrow, ClipsPlayAsInARigThatBorrowedThem) {
  borrowed_as_by_a_rig(borrowing_arm(), lending_arm());
  borrowed_as_by_a_rig(lending_arm(), lending_arm());
  borrowed_as_by_a_rig(two_bone_arm(), dressed_character());
  borrowed_as_by_a_rig(dressed_character(), dressed_character());
}

TEST(Borrow, OwnPosesStayAndBorrowingAgainChangesNothing) {
  Character arm = borrowing_arm();
  const Borrowed first = borrow_clips(arm, lending_arm());
  EXPECT_THAT(first.replaced, testing::IsEmpty());
  EXPECT_THAT(first.unmatched, testing::Contains("cheer: x of bone tail"));
  EXPECT_THAT(first.unmatched, testing::Contains("fight: variant of part hand"));
  EXPECT_EQ(arm.poses.at(0).deltas.at(0).value, 7);
  EXPECT_EQ(arm.clips.at(0).sequences.at(0).steps.at(0).pose, "up#2");
  EXPECT_EQ(std::ranges::count(arm.poses, "unused", &NamedPose::id), 0);

  const std::string once = parcel_text(arm);
  EXPECT_THAT(borrow_clips(arm, lending_arm()).replaced, testing::ElementsAre("cheer", "fight"));
  EXPECT_EQ(parcel_text(arm), once);
}

TEST(Borrow, AClipTakesThePlaceOfABlendOfItsName) {
  Character lender = two_bone_arm();
  lender.clips = {{"move", 1}};
  const Character borrower = borrowed_as_by_a_rig(dressed_character(), lender);
  EXPECT_THAT(borrower.blends, testing::IsEmpty());
}

}  // namespace
}  // namespace pliant
