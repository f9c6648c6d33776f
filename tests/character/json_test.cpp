#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bit>
#include <cstring>
#include <fstream>
#include <locale>
#include <random>
#include <sstream>

#include "character/assets.hpp"
#include "character/json/document.hpp"
#include "character/json/reader.hpp"
#include "character/names.hpp"
#include "character/text.hpp"
#include "support/full_character.hpp"
#include "support/paths.hpp"

namespace pliant {
namespace {

using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;
using testing::SizeIs;
using testing::StartsWith;
using testing::ThrowsMessage;

std::vector<std::string> paths_of(const auto& assets, const char* folder, const char* extension) {
  std::vector<std::string> paths;
  paths.reserve(assets.size());
  for (const auto& asset : assets) {
    paths.push_back(folder + asset.id + extension);
    std::replace(paths.back().begin() + std::strlen(folder), paths.back().end(), '/', '_');
  }
  return paths;
}

std::string text_of(const Character& character) {
  return character_to_json(character, paths_of(all_art(character), "art/", ".png"),
                           paths_of(all_sounds(character), "sounds/", ".wav"));
}

std::string file_text(const char* path) {
  std::ostringstream text;
  text << std::ifstream(source_path(path)).rdbuf();
  return text.str();
}

Character from_text(std::string_view text) {
  return character_from_json(text, [](const AssetFile&) { return Image(); });
}

// A character's text with its first `from` changed.
std::string edited(std::string_view from, std::string_view to,
                   const Character& character = full_character()) {
  std::string text = text_of(character);
  return text.replace(text.find(from), from.size(), to);
}

std::string error_of(std::string_view text) {
  try {
    from_text(text);
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

std::vector<std::string> lines_of(const std::string& text) {
  std::istringstream stream(text);
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line);) {
    lines.push_back(line);
  }
  return lines;
}

int changed_lines(const Character& changed) {
  const std::vector<std::string> before = lines_of(text_of(full_character()));
  const std::vector<std::string> after = lines_of(text_of(changed));
  EXPECT_EQ(before.size(), after.size());
  int count = 0;
  for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
    count += before[i] == after[i] ? 0 : 1;
  }
  return count;
}

// The file holds each field's value in its place, so together these two cover every field.
TEST(CharacterJson, TheFullCharacterIsWrittenAsItsFile) {
  EXPECT_EQ(text_of(dressed_character()), file_text("tests/character/full.json"));
}

TEST(CharacterJson, ReadingAndWritingChangesNoByte) {
  const std::string text = text_of(dressed_character());
  EXPECT_EQ(text_of(from_text(text)), text);
}

TEST(CharacterJson, EveryNamedValueReadsBack) {
  Character character = full_character();
  for (std::size_t i = 0; i < property_names.size(); ++i) {
    const auto ease = static_cast<Ease>(i % ease_names.size());
    character.clips.push_back({.loop = static_cast<LoopMode>(i % loop_names.size()),
                               .tracks = {{{"arm", static_cast<Property>(i)}, {{.ease = ease}}}}});
  }
  const Character read = from_text(text_of(character));
  for (std::size_t i = 0; i < character.clips.size(); ++i) {
    const Track& track = character.clips[i].tracks[0];
    EXPECT_EQ(read.clips.at(i).loop, character.clips[i].loop);
    EXPECT_EQ(read.clips.at(i).tracks.at(0).channel, track.channel);
    EXPECT_EQ(read.clips.at(i).tracks.at(0).keys.at(0).ease, track.keys[0].ease);
  }
  EXPECT_EQ(name_of(Ease::elastic_out), "elastic_out");
  EXPECT_EQ(name_of(Property::opacity), "opacity");
}

TEST(CharacterJson, OneEditChangesOneLine) {
  Character character = full_character();
  character.bones[1].rest = {.x = 123.456F, .y = -7, .rotation = 15};
  EXPECT_EQ(changed_lines(character), 1);
  character.geometries[0].vertices[2].x = 1.0F / 3;
  EXPECT_EQ(changed_lines(character), 2);
  character.clips[0].tracks[0].keys[1].ease = Ease::linear;
  EXPECT_EQ(changed_lines(character), 3);
}

TEST(CharacterJson, TheHostSuppliesPixelsByPath) {
  const Character character =
      character_from_json(edited("art/skin", "art\\\\skin"), [](const AssetFile& file) {
        EXPECT_EQ(file.path, "art/" + file.id + ".png");
        return Image(static_cast<int>(file.id.size()), 1);
      });
  EXPECT_EQ(character.art.at(0).image.width, 4);
  EXPECT_EQ(character.art.at(1).image.width, 5);
}

TEST(CharacterJson, TheFilesOfAPropsRigGoToThatRig) {
  const Character character = character_from_json(
      text_of(dressed_character()),
      [](const AssetFile& file) { return Image(file.id == "lamp/glass" ? 7 : 1, 1); },
      [](const AssetFile& file) { return std::vector<std::byte>(file.path.size()); });
  EXPECT_EQ(character.rigs.at(0).art.at(0).image.width, 7);
  EXPECT_EQ(character.sounds.at(0).file.size(), std::strlen("sounds/tap.wav"));
  EXPECT_EQ(character.rigs.at(0).sounds.at(0).file.size(), std::strlen("sounds/lamp_hiss.wav"));
}

TEST(CharacterJson, ABoneListedTwiceForAVertexIsWrittenOnce) {
  Character character = full_character();
  character.geometries[0].weights[0] = {{"root", 0.5F}, {"root", 0.5F}};
  EXPECT_EQ(changed_lines(character), 0);
}

TEST(CharacterJson, WhatTheFormatCannotHoldIsRefused) {
  Character character = full_character();
  const auto write = [&] { text_of(character); };
  character.bones[1].rest.y = std::numeric_limits<float>::infinity();
  EXPECT_THAT(write, ThrowsMessage<Error>(StartsWith("bones[1].y: is not a finite number")));
  character.bones[0].name = "\xFF";
  EXPECT_THAT(write, ThrowsMessage<Error>(StartsWith(R"(bones[0].name: "\xff" is not UTF-8)")));
  character.geometries[0].weights.pop_back();
  EXPECT_THAT(write, ThrowsMessage<Error>(HasSubstr("weights and vertices differ")));
}

TEST(CharacterJson, FaultsInTheContentAreNamedByTheirPath) {
  EXPECT_EQ(error_of(edited("1.5,", "\"1.5\",")), "bones[0].x: is text; make it a number");
  EXPECT_EQ(error_of(edited("\"id\": \"root\"", "")), "bones[1]: has no \"id\"; add it");
  EXPECT_EQ(error_of(edited("\"rotation\": 30", "\"Rotaiton\": 30")),
            R"(bones[0]: has the unknown key "Rotaiton"; did you mean "rotation"?)");
  EXPECT_EQ(error_of(edited("\"stops\"", "\"note\"")),
            R"(grids[0].axes[0]: has the unknown key "note"; use one of "control", "stops")");
  EXPECT_EQ(error_of(edited("ping_pong", "pingpong")),
            R"(clips[0].loop: "pingpong" is not known; did you mean "ping_pong"?)");
  EXPECT_EQ(error_of(edited("\"arm\": 0.75", "\"root\": 0.75")),
            "geometries[0].vertices[1].weights.root: is given twice; remove one of them");
  EXPECT_THAT(error_of(edited("[0, 2, 3]", "[0, 2.5, 3]")),
              StartsWith("geometries[0].triangles[1][1]: is 2.5; use a whole number"));
  EXPECT_THAT(error_of(edited("1.5,", "1e39,")), StartsWith("bones[0].x: is too large"));
  EXPECT_THAT(error_of("[]"), StartsWith("top level: is a list"));
}

TEST(CharacterJson, KeysAndValuesMustSuitTheirTypeOrProperty) {
  const auto error_with = [](std::string_view from, std::string_view to) {
    return error_of(edited(from, to, dressed_character()));
  };
  EXPECT_THAT(error_with("\"softness\"", "\"stiffness\""),
              StartsWith(R"(constraints[0]: has the unknown key "stiffness")"));
  EXPECT_EQ(error_with(R"("type": "ik", )", ""), R"(constraints[0]: has no "type"; add it)");
  EXPECT_THAT(error_with("look_at", "lookAt"), HasSubstr(R"(did you mean "look_at"?)"));
  EXPECT_THAT(error_with(R"("value": true)", R"("value": 1)"),
              StartsWith("poses[0].deltas[2].value: is a number"));
  EXPECT_THAT(error_with(R"("value": "flicker")", R"("value": 0)"),
              StartsWith("clips[1].tracks[2].keys[0].value: is a number"));
  EXPECT_THAT(error_with("#10203040", "reddish"), StartsWith("outline.color: "));
  EXPECT_THAT(error_with(R"({"id": "wick")", R"({"Id": "wick")"), StartsWith("rigs[0].bones[0]: "));
}

TEST(CharacterJson, OtherFormatsAndNewerVersionsAreRefusedFirst) {
  EXPECT_THAT(error_of(R"({"landmarks": {}})"), StartsWith("this is not a Pliant character"));
  EXPECT_THAT(error_of(edited("\"version\": 1", "\"springs\": [], \"version\": 7")),
              HasSubstr("is of version 7, and this Pliant reads up to version 1"));
}

TEST(CharacterJson, ArtPathsMustStayInTheFolder) {
  for (const char* path : {"", "/a.png", "../a.png", "art/../../a.png", R"(..\\a.png)", "C:a.png",
                           R"(\\\\host\\a.png)", R"(a\u0000.png)"}) {
    EXPECT_THAT(error_of(edited("art/skin.png", path)), HasSubstr("is not a path within")) << path;
  }
  EXPECT_EQ(error_of(edited("art/skin.png", "./a..b/..c.png")), "no error");
}

TEST(CharacterJson, LineEndsAByteOrderMarkAndTheLocaleChangeNothing) {
  struct DecimalComma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  const std::string text = text_of(full_character());
  std::string windows = "\xEF\xBB\xBF";
  for (const std::string& line : lines_of(text)) {
    windows += line + "\r\n";
  }
  const std::locale usual = std::locale::global({std::locale(), new DecimalComma});
  EXPECT_EQ(text_of(from_text(windows)), text);
  std::locale::global(usual);
}

TEST(SceneJson, EveryKeyIsReadIntoItsField) {
  const Scene scene = scene_from_json(
      file_text("tests/character/full_scene.json"),
      [](const AssetFile& file) { return std::vector<std::byte>(file.path.size()); });
  EXPECT_EQ(scene.canvas, (Rect{-4, 2, 300, 200}));
  EXPECT_THAT(scene.background, FieldsAre(Rgba{16, 32, 48, 255}, "sky.png", Vec2{5, 6}, 2));
  EXPECT_THAT(scene.layers, ElementsAre(FieldsAre("front", 10)));
  ASSERT_EQ(scene.items.size(), 5U);
  EXPECT_EQ(scene.items[0].anchor, (Vec2{0.5F, 0.5F}));
  EXPECT_THAT(
      scene.items[1],
      FieldsAre("hero", "hero", "front", -1, FieldsAre(100, 150, 3, 4, 5, 6, 7), Vec2{0.25F, 1}, "",
                "", false, "wave", "ready", ElementsAre("coat"), ElementsAre("proud"),
                ElementsAre("spare"), ElementsAre(FieldsAre("grip", "friend", "tail"))));
  EXPECT_EQ(scene.items[3].on, "friend");
  EXPECT_EQ(scene.items[3].bone, "tip");
  EXPECT_TRUE(scene.items[4].skin);
  EXPECT_THAT(scene.sounds, ElementsAre(FieldsAre("rain", SizeIs(std::strlen("sounds/rain.wav")))));
  EXPECT_THAT(scene.ambient, ElementsAre(FieldsAre("rain", 0.5F, false)));
}

TEST(SceneJson, ItIsToldFromACharacter) {
  const std::string scene = file_text("tests/character/full_scene.json");
  const std::string character = text_of(full_character());
  EXPECT_TRUE(is_scene_json(scene));
  EXPECT_FALSE(is_scene_json(character));
  EXPECT_THAT(error_of(scene), StartsWith("this is not a Pliant character"));
  EXPECT_THAT([&] { scene_from_json(character); },
              ThrowsMessage<Error>(StartsWith("this is not a Pliant scene")));
}

TEST(Json, BadSyntaxIsNamedByLineAndColumn) {
  EXPECT_THAT(error_of("{\r\n  \"腕\": [1, 2,]}"), StartsWith("line 2, column 14: a comma stands"));
  EXPECT_THAT(error_of("{\n// note\n}"), StartsWith("line 2, column 1: JSON has no comments"));
  EXPECT_THAT(error_of("[1 2]"), StartsWith("line 1, column 4: this is not JSON"));
  EXPECT_THAT(error_of("{} x"), StartsWith("line 1, column 4: this is not JSON"));
  EXPECT_THAT(error_of("[1e999]"), HasSubstr("the number is too large"));
  EXPECT_THAT(error_of(R"(["art\skin"])"), HasSubstr("a backslash starts no known escape"));
  EXPECT_THAT(error_of("[\"caf\xE9\"]"), HasSubstr("save the file as UTF-8"));
  EXPECT_THAT(error_of(std::string_view("{}\0x", 4)), StartsWith("line 1, column 3: a zero byte"));
  EXPECT_THAT(error_of(" \n"), StartsWith("the file is empty"));
  EXPECT_THAT(error_of(std::string(1'000'000, '[')), HasSubstr("more than 64 brackets nested"));
}

TEST(Json, TextCutOffAnywhereIsSaidToStop) {
  const std::string text = text_of(full_character());
  for (std::size_t size = 1; size < text.rfind('}'); ++size) {
    ASSERT_THAT(error_of(text.substr(0, size)), HasSubstr("stops in the middle")) << size;
  }
}

TEST(Json, FloatsAreShortAndReadBackExactly) {
  EXPECT_EQ(print_json(JsonArray{0.1F, 100000.0F, -0.0F, 1.0F / 3, 0.0001F, 3e-9F, 1000000, 0.1}),
            "[0.1, 100000, 0, 0.33333334, 0.0001, 3e-09, 1000000, 0.1]\n");
  std::vector<float> numbers = {std::numeric_limits<float>::max(),
                                std::numeric_limits<float>::denorm_min()};
  std::mt19937 random(1);
  while (numbers.size() < 50'000) {
    const auto number = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
    numbers.push_back(std::isfinite(number) ? number : 0);
  }
  const Json parsed = parse_json(print_json(JsonArray(numbers.begin(), numbers.end())));
  const std::vector<JsonReader> read = JsonReader(parsed).items(numbers.size());
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    ASSERT_EQ(read[i].number(), numbers[i]);
  }
}

TEST(Json, ListsWrapAtTheirCount) {
  const Json rows = {JsonArray{1, true, Json(), "a\n", Vec2{2, 3}}, 3};
  EXPECT_EQ(print_json({JsonObject{{"rows", rows}, {"none", {JsonArray{}, 1}}}, 1}), R"({
  "rows": [
    1, true, null,
    "a\u000a", [2, 3]
  ],
  "none": []
}
)");
}

TEST(Text, QuotesKeepAMessageToOneShortLine) {
  EXPECT_EQ(in_quotes("腕\n\xC0\x80"), R"("腕\x0a\xc0\x80")");
  EXPECT_EQ(in_quotes(std::string(500, 'a')), "\"" + std::string(60, 'a') + "...\"");
  EXPECT_TRUE(is_utf8("aé腕😀"));
  EXPECT_FALSE(is_utf8("\xED\xA0\x80"));  // half of a surrogate pair
  EXPECT_FALSE(is_utf8("\xE8\x85"));
}

TEST(Text, OnlyACloseNameIsSuggested) {
  EXPECT_EQ(nearest_name("scaleY", property_names), "scale_y");
  EXPECT_EQ(nearest_name("X", property_names), "x");
  EXPECT_EQ(nearest_name("z", property_names), std::nullopt);
  EXPECT_EQ(nearest_name("angle", property_names), std::nullopt);
}

}  // namespace
}  // namespace pliant
