#include "formats/spine/atlas.hpp"

#include <gmock/gmock.h>

#include <pliant/error.hpp>

namespace pliant::spine {
namespace {

// Each letter is a pixel of that red.
Image lettered(std::initializer_list<std::string_view> rows) {
  Image image(static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size()));
  auto pixel = image.values.begin();
  for (const std::string_view row : rows) {
    for (const char letter : row) {
      *pixel++ = letter == '.' ? Rgba{} : Rgba{static_cast<std::uint8_t>(letter), 0, 0, 255};
    }
  }
  return image;
}

Image picture_of(const std::string& text, const Image& page) {
  const AtlasText atlas = parse_atlas(text);
  const AtlasEntry& entry = atlas.entries.at("picture");
  return unpacked(entry, atlas.pages.at(entry.page), page);
}

TEST(F1, ATurnedPictureComesOutUpright) {
  const Image upright = lettered({"abc", "def"});
  const std::string start = "page.png\npicture\nbounds: 1, 0, 3, 2\nrotate: ";
  EXPECT_EQ(picture_of(start + "false", lettered({".abc", ".def"})), upright);
  EXPECT_EQ(picture_of(start + "true", lettered({".cf", ".be", ".ad"})), upright);
  EXPECT_EQ(picture_of(start + "90", lettered({".cf", ".be", ".ad"})), upright);
  EXPECT_EQ(picture_of(start + "180", lettered({".fed", ".cba"})), upright);
  EXPECT_EQ(picture_of(start + "270", lettered({".da", ".eb", ".fc"})), upright);
}

TEST(F1, ATrimmedPictureGetsItsEdgesBackInEitherLayout) {
  const Image full = lettered({"....", "....", ".ab.", "...."});
  const Image page = lettered({"b", "a"});
  EXPECT_EQ(picture_of("page.png\n\tsize: 1, 2\npicture\n\tbounds: 0, 0, 2, 1\n\toffsets: 1, 1, 4, "
                       "4\n\trotate: 90\n",
                       page),
            full);
  EXPECT_EQ(
      picture_of(
          "\r\nother.png\r\nsize: 9,9\r\n\r\npage.png\r\nsize: 1,2\r\npicture\r\n  rotate: true\r\n"
          "  xy: 0, 0\r\n  size: 2, 1\r\n  orig: 4, 4\r\n  offset: 1, 1\r\n  index: -1\r\n",
          page),
      full);
}

TEST(F1, APremultipliedPictureGetsItsColourBack) {
  const Image picture = picture_of("page.png\npma: true\npicture\nbounds: 0, 0, 1, 1",
                                   Image(1, 1, {102, 51, 0, 102}));
  EXPECT_EQ(picture.at(0, 0), (Rgba{255, 128, 0, 102}));
}

TEST(Atlas, SaysWhereItIsWrong) {
  const auto failure_of = [](const std::string& text, const char* words) {
    EXPECT_THAT([&] { picture_of(text, Image(2, 2)); },
                testing::ThrowsMessage<Error>(testing::HasSubstr(words)));
  };
  failure_of("page.png\npicture\nbounds: 0, 0, 1", "line 3");
  failure_of("page.png\npicture\nbounds: 0, 0, 1, 1\nrotate: 45", "45 degrees");
  failure_of("page.png\npicture\nbounds: 1, 1, 2, 1", "does not lie on its page");
  failure_of("page.png\npicture", "does not lie on its page");
}

}  // namespace
}  // namespace pliant::spine
