#include "io/painting.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include <pliant/error.hpp>

#include "character/text.hpp"
#include "formats/layered/composite.hpp"
#include "io/picture.hpp"
#include "support/flat_layers.hpp"
#include "support/paths.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

std::string big_endian(std::int64_t value, int width) {
  std::string bytes;
  for (int i = width - 1; i >= 0; --i) {
    bytes += static_cast<char>(value >> 8 * i);
  }
  return bytes;
}

std::string words(std::initializer_list<int> values) {
  std::string bytes;
  for (const int value : values) {
    bytes += big_endian(value, 2);
  }
  return bytes;
}

std::string sized(const std::string& bytes) { return big_endian(std::ssize(bytes), 4) + bytes; }

std::string psd_block(const std::string& key, const std::string& data) {
  return "8BIM" + key + sized(data);
}

std::string unicode_name(std::initializer_list<int> units) {
  return psd_block("luni", big_endian(std::ssize(units), 4) + words(units));
}

struct PsdLayer {
  std::string name;
  std::string blocks;
  Rect area = {0, 0, 4, 4};
};

// An RGB file of 4 x 4 px, whose layers are all of this colour.
constexpr Rgba psd_colour = {200, 100, 50, 255};

Painting read_made_psd(const std::vector<PsdLayer>& layers) {
  std::string records = big_endian(std::ssize(layers), 2);
  std::string channels;
  for (const PsdLayer& layer : layers) {
    const Rect area = layer.area;
    for (const int edge : {area.y, area.x, area.bottom(), area.right()}) {
      records += big_endian(edge, 4);
    }
    records += words({3, 0, 0, 18, 1, 0, 18, 2, 0, 18}) + "8BIMnorm\xFF\0\0\0"s;
    std::string name = big_endian(std::ssize(layer.name), 1) + layer.name;
    name.resize((name.size() + 3) / 4 * 4);
    records += sized(sized("") + sized("") + name + layer.blocks);
    for (const std::uint8_t level : {psd_colour.r, psd_colour.g, psd_colour.b}) {
      channels += words({0}) + std::string(16, static_cast<char>(level));
    }
  }
  const std::string file = "8BPS" + words({1, 0, 0, 0, 3, 0, 4, 0, 4, 8, 3}) + sized("") +
                           sized("") + sized(sized(records + channels));
  return decode_painting(std::as_bytes(std::span(file)));
}

std::vector<std::string> names_of(const std::vector<PaintLayer>& layers) {
  std::vector<std::string> names(layers.size());
  std::ranges::transform(layers, names.begin(), &PaintLayer::name);
  return names;
}

std::vector<std::string> read_names(const std::vector<PsdLayer>& layers) {
  return names_of(read_made_psd(layers).layers);
}

bool opens_all(const std::vector<std::string>& /*path*/, const PaintLayer& /*group*/) {
  return true;
}

TEST(LayerNames, TheUnicodeNameComesFirst) {
  EXPECT_THAT(read_names({{"??", unicode_name({0x524D, 0x9AEA, 0})},
                          {"?", unicode_name({0xD83D, 0xDC7D, 0xE9})},
                          {"?", unicode_name({0xD83D, 'a', 0xDC7D})},
                          {"old", unicode_name({})}}),
              ElementsAre("前髪", "👽é", "\uFFFDa\uFFFD", "old"));
}

TEST(LayerNames, ShiftJisIsRecognised) {
  // The second is valid GBK too, and the third is cut off within a character.
  EXPECT_THAT(read_names({{"\x91\x4F\x94\xAF"}, {"\xDA\xB2\xD4\xB0 1"}, {"\x8C\xFB\x8A"}}),
              ElementsAre("前髪", "ﾚｲﾔｰ 1", "口"));
}

TEST(LayerNames, GbkIsRecognised) {
  // The first is valid Shift-JIS too, and the second valid UTF-8.
  EXPECT_THAT(read_names({{"\xC7\xB0\xB7\xA2"}, {"\xC3\xBC\xC3\xAB"}, {"arm"}}),
              ElementsAre("前发", "眉毛", "arm"));
}

TEST(LayerNames, AnyOtherNameIsValidUtf8) {
  EXPECT_THAT(read_names({{"前髪"}}), ElementsAre("前髪"));
  EXPECT_THAT(read_names({{"Arri\xE8re"}}), ElementsAre("Arrière"));
  EXPECT_TRUE(is_utf8(read_names({{"\x81 \xFF\x8D"}})[0]));
}

TEST(LayerNames, TwoLayersOfOneNameStayTwo) {
  const auto layers = flatten(read_made_psd({{"eye"}, {"eye"}}), opens_all);
  ASSERT_EQ(layers.size(), 2U);
  EXPECT_EQ(layers[0].path, layers[1].path);
  EXPECT_NE(layers[0].place, layers[1].place);
}

TEST(Psd, AdjustmentsChangeTheColoursBeneath) {
  const auto adjusted = [](const std::string& key, const std::string& data) {
    return composite(read_made_psd({{"paint"}, {"change", psd_block(key, data), {}}})).at(0, 0);
  };
  const std::string same = words({0, 255, 0, 255, 100});
  EXPECT_EQ(adjusted("nvrt", ""), (Rgba{55, 155, 205, 255}));
  EXPECT_EQ(adjusted("levl", words({2, 50, 200, 0, 240, 100}) + same + same + same),
            (Rgba{240, 80, 0, 255}));
  EXPECT_EQ(adjusted("curv", '\0' + words({1, 0, 4, 3, 0, 0, 160, 100, 255, 255})),
            (Rgba{200, 160, 50, 255}));
  EXPECT_EQ(adjusted("hue2", words({2, 0, 0, 0, 0, 120, 0, 0}) + std::string(84, '\0')),
            (Rgba{50, 200, 100, 255}));
  EXPECT_EQ(adjusted("brit", words({20, 0})), (Rgba{220, 120, 70, 255}));
  EXPECT_EQ(adjusted("post", words({2})), (Rgba{255, 0, 0, 255}));
  EXPECT_EQ(adjusted("thrs", words({120})), (Rgba{255, 255, 255, 255}));
  const std::string black_to_red =
      words({0, 0, 0, 50, 0, 0, 0, 0, 0, 0}) + words({0, 4096, 0, 50, 0, 65535, 0, 0, 0, 0});
  EXPECT_EQ(adjusted("grdm", words({1, 0, 0, 0, 2}) + black_to_red + words({0, 2, 0})),
            (Rgba{125, 0, 0, 255}));
}

TEST(Psd, AnAdjustmentThatIsLeftOutIsNamed) {
  const Painting painting = read_made_psd({{"paint"}, {"warm", psd_block("phfl", ""), {}}});
  EXPECT_EQ(composite(painting).at(0, 0), psd_colour);
  EXPECT_THAT(painting.warnings, ElementsAre("the adjustment Photo Filter is left out: \"warm\""));
}

TEST(Psd, AVectorMaskCutsTheLayer) {
  std::string path = words({0, 3, 0, 0}) + words({0, 3, 1, 1}) + std::string(18, '\0');
  for (const auto& [x, y] : {std::pair(0, 0), {1, 0}, {0, 1}}) {
    const std::string point = big_endian(y << 24, 4) + big_endian(x << 24, 4);
    path.append(words({2})).append(point).append(point).append(point);
  }
  const Image image = composite(read_made_psd({{"corner", psd_block("vmsk", path)}}));
  EXPECT_EQ(image.at(1, 1), psd_colour);
  EXPECT_NEAR(image.at(2, 1).a, 128, 1);
  EXPECT_EQ(image.at(2, 2).a, 0);
}

TEST(Psd, ASizeThatTheDataCannotFillIsRefused) {
  EXPECT_THAT([] { read_made_psd({{"vast", "", {0, 0, 80000, 80000}}}); },
              ThrowsMessage<Error>(HasSubstr("layer \"vast\": the Photoshop file is damaged")));
}

TEST(Psd, GroupsThatNeverEndLoseNoLayerButAreLimited) {
  const PsdLayer start = {"", psd_block("lsct", words({0, 3})), {}};
  EXPECT_THAT(read_names({{"a"}, start, {"b"}}), ElementsAre("a", "b"));
  EXPECT_THAT([&] { read_made_psd(std::vector(100, start)); },
              ThrowsMessage<Error>(HasSubstr("64 deep")));
}

TEST(Psd, ADamagedFileIsReadOrRefused) {
  SKIP_WITHOUT_SHARED();
  std::mt19937 random(1);
  int refused = 0;
  for (const char* name : {"4x4_16bit_rgb.psd", "clipping-mask3.psd", "passthrough_opacity.psd"}) {
    const Bytes whole = read_file(shared_path("formats/psd") / name);
    for (int round = 0; round < 1000; ++round) {
      // The layers are in the last few kilobytes.
      const auto somewhere = [&] { return whole.size() - 1 - random() % 6000; };
      Bytes file = whole;
      for (int i = 0; i < 4; ++i) {
        file[somewhere()] = static_cast<std::byte>(random());
      }
      file.resize(round % 10 == 0 ? somewhere() : file.size());
      try {
        const Painting painting = decode_painting(file);
        EXPECT_LE(largest_difference(flatten(painting, opens_all), composite(painting)), 2);
      } catch (const Error&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 300);
}

TEST(Flattening, RealFilesFlattenToTheirComposites) {
  SKIP_WITHOUT_SHARED();
  int count = 0;
  for (const char* folder : {"formats/psd", "art/layered"}) {
    for (const auto& entry : fs::directory_iterator(shared_path(folder))) {
      const fs::path& file = entry.path();
      if (is_layered(file) && file.filename() != "4x4_8bit_lab.psd") {
        const Painting painting = read_painting(file);
        EXPECT_LE(largest_difference(flatten(painting, opens_all), composite(painting)), 2) << file;
        ++count;
      }
    }
  }
  EXPECT_GE(count, 33);
}

class LayerFolder : public testing::Test {
 protected:
  ~LayerFolder() override { fs::remove_all(folder); }

  void add_layers(std::initializer_list<const char*> names) const {
    for (const char* name : names) {
      fs::create_directories((folder / name).parent_path());
      write_file(folder / name, encode_png({2, 2, psd_colour}), Overwrite::no);
    }
  }

  const fs::path folder =
      fs::path(testing::TempDir()) / ("pliant-layers-" + std::to_string(std::random_device()()));
};

TEST_F(LayerFolder, NumbersGiveTheOrder) {
  add_layers({"10_hat.png", "2 head/Layer 10.png", "2 head/Layer 9.png", "01.png", "._01.png"});
  const Painting painting = read_painting(folder);
  EXPECT_TRUE(painting.is_order_known);
  ASSERT_THAT(names_of(painting.layers), ElementsAre("01", "head", "hat"));
  EXPECT_THAT(names_of(painting.layers[1].children), ElementsAre("Layer 9", "Layer 10"));
  EXPECT_EQ(read_picture(folder), Image(2, 2, psd_colour));
}

TEST_F(LayerFolder, WithoutNumbersTheOrderIsUnknown) {
  add_layers({"hat.png", "\x91\x4F\x94\xAF.png"});
  const Painting painting = read_painting(folder);
  EXPECT_FALSE(painting.is_order_known);
  EXPECT_THAT(names_of(painting.layers), ElementsAre("hat", "前髪"));
}

TEST_F(LayerFolder, ACharacterIsNoLayer) {
  add_layers({"rigged/art/body.png"});
  write_file(folder / "rigged/character.json", "{}", Overwrite::no);
  EXPECT_FALSE(is_layered(folder / "rigged"));
  EXPECT_FALSE(is_layered(folder));
  EXPECT_FALSE(is_layered(folder / "nothing"));
  EXPECT_THAT([&] { read_painting(folder); }, ThrowsMessage<Error>(HasSubstr("holds no PNGs")));

  add_layers({"body.png"});
  EXPECT_TRUE(is_layered(folder));
  EXPECT_FALSE(is_layered(folder / "body.png"));
  EXPECT_THAT(names_of(read_painting(folder).layers), ElementsAre("body"));
}

}  // namespace
}  // namespace pliant
