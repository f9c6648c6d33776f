// Other tools' files, in a process that writes numbers with a decimal comma.
#include <gtest/gtest.h>

#include <clocale>
#include <cstdlib>
#include <locale>
#include <random>

#include "character/parcel.hpp"
#include "formats/cutout/cutout.hpp"
#include "formats/godot/godot.hpp"
#include "io/export.hpp"
#include "io/motion.hpp"
#include "io/source.hpp"
#include "support/characters.hpp"
#include "support/paths.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

class CommaLocale : public testing::Test {
 protected:
  // Few machines have such a locale installed, so it is compiled here. localedef fails for the
  // categories that it lacks, but writes the one that it has.
  void SetUp() override {
    fs::create_directories(folder);
    write_file(folder / "numbers",
               "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n",
               Overwrite::no);
    write_file(folder / "letters", "CHARMAP\n<U0000>..<U007F> \\x00\nEND CHARMAP\n", Overwrite::no);
    const std::string command =
        "cd '" + path_text(folder) + "' && localedef -c -f ./letters -i ./numbers ./comma 2>log";
    [[maybe_unused]] const int status = std::system(command.c_str());
    setenv("LOCPATH", folder.c_str(), 1);
  }

  void TearDown() override {
    std::locale::global(std::locale::classic());
    unsetenv("LOCPATH");
    fs::remove_all(folder);
  }

  static void expect_the_same_with_a_comma(const auto& make_character) {
    const std::string usual = parcel_text(make_character());
    std::locale::global(std::locale(std::locale::classic(), "comma", std::locale::numeric));
    ASSERT_STREQ(std::localeconv()->decimal_point, ",");
    EXPECT_EQ(parcel_text(make_character()), usual);
    std::locale::global(std::locale::classic());
  }

  static Character loaded(const fs::path& path) {
    LoadReport report;
    return load_character(path, report);
  }

  const fs::path folder =
      fs::path(testing::TempDir()) / ("pliant-locale-" + std::to_string(std::random_device()()));
};

TEST_F(CommaLocale, OtherToolsRigsAndCapturesAreReadAlike) {
  SKIP_WITHOUT_SHARED();
  for (const char* rig : {"spine/coin/coin-pro.json", "dragonbones/dragon-boy/Dragon_ske.json",
                          "godot/player/player.tscn", "godot/player/player_godot3.tscn"}) {
    SCOPED_TRACE(rig);
    expect_the_same_with_a_comma([&] { return loaded(shared_path("rigs") / rig); });
  }
  expect_the_same_with_a_comma([] {
    Character pip = loaded(source_path("samples/pip"));
    add_motion_file(pip, shared_path("motion/cmu1-jumping-jacks.bvh"));
    return pip;
  });
}

TEST_F(CommaLocale, WhatIsExportedComesBackAlike) {
  Character arm = two_bone_arm();
  arm.bones[1].rest = {1080.5F, 0.25F, 12.5F};
  arm.clips = {{"bend", 0.5F, LoopMode::loop, {{{"lower", Property::x}, {{0, 0}, {0.25F, 1.5F}}}}}};
  expect_the_same_with_a_comma([&] {
    save_exported(write_godot(arm, "arm", GodotVersion::v4), folder / "godot", Overwrite::yes);
    return loaded(folder / "godot/arm.tscn");
  });
  expect_the_same_with_a_comma([&] {
    save_exported(write_cutout(arm, "arm"), folder / "cutout", Overwrite::yes);
    return loaded(folder / "cutout");
  });
}

TEST_F(CommaLocale, ATimelineIsReadAlike) {
  write_file(folder / "slide.estimeline", R"({"version": "1.2", "duration": 1.5, "tracks": [
      {"type": "property", "childPath": "upper", "component": "Transform", "channels": [
        {"property": "position.x", "keyframes": [{"time": 0.25, "value": 1234.5}]}]}]})",
             Overwrite::no);
  expect_the_same_with_a_comma([&] {
    Character arm = two_bone_arm();
    add_motion_file(arm, folder / "slide.estimeline");
    EXPECT_EQ(arm.clips.at(0).tracks.at(0).keys.at(0).time, 0.25F);
    return arm;
  });
}

}  // namespace
}  // namespace pliant
