#include "io/files.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include <pliant/error.hpp>

#include "io/codecs/exif.hpp"
#include "io/export.hpp"
#include "io/picture.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

class Files : public testing::Test {
 protected:
  Files() { fs::create_directories(folder); }
  ~Files() override { fs::remove_all(folder); }

  std::ptrdiff_t entry_count() const { return std::distance(fs::directory_iterator(folder), {}); }

  const fs::path folder =
      fs::path(testing::TempDir()) / ("pliant-files-" + std::to_string(std::random_device()()));
  const fs::path file = folder / "file.txt";
};

TEST_F(Files, AFileIsReplacedOnlyWhenAsked) {
  write_file(file, "old", Overwrite::no);
  EXPECT_THAT([&] { write_file(file, "new", Overwrite::no); },
              ThrowsMessage<Error>(HasSubstr("file.txt: already exists")));
  EXPECT_EQ(read_text(file), "old");
  write_file(file, "", Overwrite::yes);
  EXPECT_EQ(read_text(file), "");
  EXPECT_EQ(entry_count(), 1);
}

TEST_F(Files, TwoFilesOfAnExportCannotDifferOnlyInLetterCase) {
  const Exported clashing = {{{"Coat.txt", "red"}, {"coat.txt", "blue"}}};
  EXPECT_THAT([&] { save_exported(clashing, folder, Overwrite::no); },
              ThrowsMessage<Error>(HasSubstr("would be one file")));
  EXPECT_EQ(entry_count(), 0);
}

TEST_F(Files, ReplacingKeepsPermissionsAndLinks) {
  constexpr fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
  write_file(file, "old", Overwrite::no);
  fs::permissions(file, owner_only);
  fs::create_symlink(file, folder / "link");
  write_file(folder / "link", "new", Overwrite::yes);
  EXPECT_TRUE(fs::is_symlink(folder / "link"));
  EXPECT_EQ(read_text(file), "new");
  EXPECT_EQ(fs::status(file).permissions(), owner_only);
}

TEST_F(Files, TheLongestNameCanBeWritten) {
  const fs::path longest = folder / std::string(255, 'n');
  write_file(longest, "text", Overwrite::no);
  EXPECT_EQ(read_text(longest), "text");
}

TEST_F(Files, TextLosesItsByteOrderMark) {
  write_file(file, "\xEF\xBB\xBF{}", Overwrite::no);
  EXPECT_EQ(read_text(file), "{}");
  EXPECT_EQ(read_file(file).size(), 5U);
}

TEST(Png, KeepsEveryValueEvenUnderTransparency) {
  std::mt19937 random(1);
  const auto byte = [&] { return static_cast<std::uint8_t>(random()); };
  Image image(67, 45);
  for (Rgba& pixel : image.values) {
    pixel = {byte(), byte(), byte(), byte() < 64 ? std::uint8_t{0} : byte()};
  }
  EXPECT_EQ(decode_picture(encode_png(image)), image);
  EXPECT_THROW(encode_png(Image()), Error);
}

TEST(Exif, DataThatIsCutShortOrPointsOutsideIsUpright) {
  std::vector<std::uint8_t> exif = {
      'M', 'M',  0, 42, 0, 0, 0, 8,        // the header
      0,   1,                              // one entry
      1,   0x12, 0, 3,  0, 0, 0, 1, 0, 2,  // orientation 2
  };
  ASSERT_EQ(exif_orientation(exif), Orientation{.mirror_x = true});
  for (std::size_t size = 0; size < exif.size(); ++size) {
    EXPECT_EQ(exif_orientation(std::span(exif).first(size)), Orientation{}) << size;
  }
  std::fill_n(exif.begin() + 4, 4, 0xFF);
  EXPECT_EQ(exif_orientation(exif), Orientation{});
}

}  // namespace
}  // namespace pliant
