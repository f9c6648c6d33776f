#include "io/character_folder.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <bit>
#include <chrono>
#include <csignal>
#include <limits>
#include <map>
#include <random>
#include <thread>
#include <utility>

#include <pliant/error.hpp>

#include "character/json/document.hpp"
#include "io/folder/paths.hpp"
#include "io/picture.hpp"
#include "support/full_character.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

// The content of everything under a folder, by its path there.
std::map<std::string, Bytes> contents_of(const fs::path& folder) {
  std::map<std::string, Bytes> contents;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    contents[path_text(entry.path().lexically_relative(folder))] =
        entry.is_regular_file() ? read_file(entry.path()) : Bytes();
  }
  return contents;
}

bool same(const Character& a, const Character& b) {
  const std::vector<std::string> paths(a.art.size());
  return std::ranges::equal(a.art, b.art, {}, &Art::image, &Art::image) &&
         character_to_json(a, paths) == character_to_json(b, paths);
}

// It differs in its text and in both pictures, one of which is too noisy to compress.
Character repainted() {
  Character character = full_character();
  character.bones[0].rest.x = 99;
  character.art[0].image.at(0, 0).r = 1;
  character.art[1].image = Image(64, 64);
  std::mt19937 random(1);
  for (Rgba& pixel : character.art[1].image.values) {
    pixel = std::bit_cast<Rgba>(static_cast<std::uint32_t>(random()));
  }
  return character;
}

// While it lives, writing a large file fails as it does on a full disk.
class SmallDisk {
 public:
  SmallDisk() : old_handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &old_limit_);
    const rlimit limit = {8000, old_limit_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~SmallDisk() {
    setrlimit(RLIMIT_FSIZE, &old_limit_);
    std::signal(SIGXFSZ, old_handler_);
  }

 private:
  void (*old_handler_)(int);
  rlimit old_limit_{};
};

class CharacterFolder : public testing::Test {
 protected:
  CharacterFolder() {
    fs::create_directories(root);
    save_character_folder(character, folder, Overwrite::no, {{"plan.json", "old plan"}});
  }
  ~CharacterFolder() override { fs::remove_all(root); }

  void save(const Character& changed) const {
    save_character_folder(changed, folder, Overwrite::yes);
  }
  bool holds(const Character& wanted) const { return same(load_character_folder(folder), wanted); }

  void edit_document(std::string_view from, std::string_view to) const {
    std::string text = read_text(document);
    write_file(document, text.replace(text.find(from), from.size(), to), Overwrite::yes);
  }

  const fs::path root =
      fs::path(testing::TempDir()) / ("pliant-folder-" + std::to_string(std::random_device()()));
  const fs::path folder = root / "hero";
  const fs::path document = folder / "character.json";
  const fs::path art = folder / "art";
  Character character = full_character();
};

TEST_F(CharacterFolder, ItLoadsAsItWasSavedWhereverItIsMoved) {
  EXPECT_THAT(names_in(root), ElementsAre("hero"));
  EXPECT_THAT(names_in(folder), ElementsAre("art", "character.json", "plan.json"));
  EXPECT_THAT(names_in(art), ElementsAre("glove.png", "skin.png"));
  const fs::path moved = root / path_from_text("my 主人公");
  fs::rename(folder, moved);
  EXPECT_TRUE(same(load_character_folder(moved), character));
  EXPECT_TRUE(same(load_character_folder(moved / "character.json"), character));
}

TEST_F(CharacterFolder, ACopyHasTheSameBytes) {
  save_character_folder(load_character_folder(folder), root / "copy/", Overwrite::no,
                        {{"plan.json", "old plan"}});
  EXPECT_EQ(contents_of(root / "copy"), contents_of(folder));
}

TEST_F(CharacterFolder, OnlyFilesThatChangeAreTouched) {
  const auto long_ago = fs::last_write_time(document) - std::chrono::hours(24);
  for (const fs::path& path : {document, art / "skin.png", art / "glove.png"}) {
    fs::last_write_time(path, long_ago);
  }
  save(load_character_folder(folder));
  EXPECT_EQ(fs::last_write_time(document), long_ago);

  const std::string text = read_text(document);
  character.art[1].image.at(0, 0).g = 99;  // under zero alpha, and still kept
  save(character);
  EXPECT_TRUE(holds(character));
  EXPECT_EQ(read_text(document), text);
  EXPECT_EQ(fs::last_write_time(art / "skin.png"), long_ago);
  EXPECT_THAT(names_in(art), ElementsAre("glove.png", "skin.png"));
}

TEST_F(CharacterFolder, OverwritingRemovesOldArtAndNothingElse) {
  fs::create_directory(folder / ".git");
  for (const char* name : {".git/HEAD", "notes.txt", "art/Hat.png"}) {
    write_file(folder / name, "mine", Overwrite::no);
  }
  character.art[1].id = "hat";
  save_character_folder(character, folder, Overwrite::yes, {{"plan.json", "new plan"}});
  EXPECT_TRUE(holds(character));
  EXPECT_THAT(names_in(art), ElementsAre("Hat.png", "hat-2.png", "skin.png"));
  EXPECT_EQ(read_text(folder / "plan.json"), "new plan");
  for (const char* name : {".git/HEAD", "notes.txt", "art/Hat.png"}) {
    EXPECT_EQ(read_text(folder / name), "mine");
  }
}

TEST_F(CharacterFolder, APictureUsedFromOutsideArtIsNeverChanged) {
  fs::rename(art / "skin.png", folder / "source.png");
  edit_document("art/skin.png", "source.png");
  save(character);
  EXPECT_THAT(read_text(document), HasSubstr("\"source.png\""));
  save(repainted());
  EXPECT_TRUE(holds(repainted()));
  EXPECT_EQ(read_picture(folder / "source.png"), character.art[0].image);
}

TEST_F(CharacterFolder, ArtThatSharedAFileCanPart) {
  edit_document("art/glove.png", "art/skin.png");
  character = load_character_folder(folder);
  character.art[0].image.at(0, 0).r = 1;
  save(character);
  EXPECT_TRUE(holds(character));
}

TEST_F(CharacterFolder, TheArtOfAnUnreadableCharacterIsKept) {
  write_file(document, "{ broken", Overwrite::yes);
  save(repainted());
  EXPECT_TRUE(holds(repainted()));
  EXPECT_EQ(read_picture(art / "skin.png"), character.art[0].image);
}

TEST_F(CharacterFolder, AnyIdsGetSafeAndDistinctFileNames) {
  character.art.clear();
  for (const std::string& id : std::vector<std::string>{"Head", "head", "../up", "CON", "腕", "脚",
                                                        "left arm?", std::string(300, 'z')}) {
    character.art.push_back({id, Image(static_cast<int>(character.art.size()) + 1, 1)});
  }
  save(character);
  EXPECT_TRUE(holds(character));
  EXPECT_THAT(names_in(art),
              ElementsAre("art-2.png", "art.png", "con_art.png", "head-2.png", "head.png",
                          "left_arm.png", "up.png", std::string(48, 'z') + ".png"));
}

TEST_F(CharacterFolder, BackslashesAndLetterCaseDoNotMatter) {
  edit_document("art/skin.png", R"(.\\ART\\Skin.PNG)");
  fs::rename(document, folder / "Character.JSON");
  EXPECT_TRUE(holds(character));
  save(repainted());
  EXPECT_TRUE(holds(repainted()));
  EXPECT_THAT(names_in(folder), ElementsAre("Character.JSON", "art", "plan.json"));
  EXPECT_THAT(names_in(art), ElementsAre("glove.png", "skin.png"));
}

TEST_F(CharacterFolder, LinksOutOfTheFolderAreRefused) {
  fs::rename(art, root / "elsewhere");
  fs::create_directory_symlink(root / "elsewhere", art);
  EXPECT_THAT([&] { holds(character); }, ThrowsMessage<Error>(HasSubstr("leads out of")));
  EXPECT_THAT([&] { save(repainted()); },
              ThrowsMessage<Error>(HasSubstr("is not a folder within")));
}

TEST_F(CharacterFolder, LoadingErrorsNameTheFile) {
  const auto load = [&] { load_character_folder(folder); };
  fs::remove(art / "glove.png");
  EXPECT_THAT(load, ThrowsMessage<Error>(HasSubstr("hero/art/glove.png: there is no such file")));
  edit_document("\"x\": 1.5", "\"x\": null");
  EXPECT_THAT(load, ThrowsMessage<Error>(HasSubstr("hero/character.json: bones[0].x: is null")));
  fs::remove(document);
  EXPECT_THAT(load, ThrowsMessage<Error>(HasSubstr("hero: has no character.json")));
}

TEST_F(CharacterFolder, APlaceThatIsTakenIsRefusedEarly) {
  EXPECT_THAT([&] { require_writable_folder(folder, Overwrite::no); },
              ThrowsMessage<Error>(HasSubstr("hero: already exists")));
  EXPECT_THAT([&] { require_writable_folder(document, Overwrite::yes); },
              ThrowsMessage<Error>(HasSubstr("is not a folder")));
  EXPECT_THAT([&] { require_writable_folder(root / "none/hero", Overwrite::no); },
              ThrowsMessage<Error>(HasSubstr("there is no folder")));
  EXPECT_THROW(save_character_folder(repainted(), folder, Overwrite::no), Error);
  EXPECT_TRUE(holds(character));

  fs::create_directory(root / "empty");
  save_character_folder(character, root / "empty", Overwrite::no, {{"plan.json", "old plan"}});
  EXPECT_EQ(contents_of(root / "empty"), contents_of(folder));
}

TEST_F(CharacterFolder, AFullDiskChangesNothing) {
  fs::create_directory(root / "empty");
  const auto before = contents_of(root);
  for (const char* name : {"hero", "new", "empty"}) {
    const SmallDisk disk;
    EXPECT_THROW(save_character_folder(repainted(), root / name, Overwrite::yes), Error);
    EXPECT_THROW(save_character_folder({}, root / name, Overwrite::yes,
                                       {{"plan.json", std::string(9000, ' ')}}),
                 Error);
  }
  EXPECT_EQ(contents_of(root), before);
}

TEST_F(CharacterFolder, WhatCouldNotBeLoadedAgainIsNotSaved) {
  const auto before = contents_of(root);
  EXPECT_THROW(save({.canvas = {std::numeric_limits<int>::min(), 0, 1, 1}}), Error);
  EXPECT_THROW(save({.art = {{"empty"}}}), Error);
  EXPECT_THROW(save({.art = {{"wide", Image(max_picture_side + 1, 1)}}}), Error);
  EXPECT_THROW(save_character_folder({}, folder, Overwrite::yes, {{"../plan.json", ""}}), Error);
  EXPECT_THROW(save_character_folder({}, folder, Overwrite::yes, {{"Character.json", ""}}), Error);
  EXPECT_EQ(contents_of(root), before);
}

// A process that is frozen leaves on disk just what it would if it were killed there.
TEST_F(CharacterFolder, ASaveStoppedAtAnyMomentLeavesOneWholeCharacter) {
  const Character other = repainted();
  const pid_t saver = fork();
  ASSERT_NE(saver, -1);
  if (saver == 0) {
    alarm(120);  // so that it can't outlive a crashed test for long
    [&]() noexcept {
      while (true) {
        save(other);
        save(character);
      }
    }();
  }
  int switches = 0;
  bool was_other = false;
  for (int status = 0; switches < 20 && !HasFailure();) {
    std::this_thread::sleep_for(std::chrono::microseconds(50));
    kill(saver, SIGSTOP);
    waitpid(saver, &status, WUNTRACED);
    ASSERT_TRUE(WIFSTOPPED(status));
    bool is_other = false;
    EXPECT_NO_THROW(is_other = holds(other); EXPECT_TRUE(is_other || holds(character)));
    switches += is_other == std::exchange(was_other, is_other) ? 0 : 1;
    kill(saver, SIGCONT);
  }
  kill(saver, SIGKILL);
  waitpid(saver, nullptr, 0);
}

}  // namespace
}  // namespace pliant
