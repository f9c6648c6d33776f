#include <gmock/gmock.h>

#include <random>

#include <pliant/error.hpp>

#include "formats/layered/composite.hpp"
#include "formats/layered/flatten.hpp"
#include "formats/layered/storing.hpp"
#include "pixels/mask.hpp"
#include "support/flat_layers.hpp"

namespace pliant {
namespace {

using testing::ElementsAre;
using testing::Field;

constexpr Rgba red_paint = {255, 0, 0, 255};
constexpr Rgba blue_paint = {0, 0, 255, 255};
constexpr Rgba grey_paint = {128, 128, 128, 255};
constexpr Rgba skin_paint = {240, 200, 160, 255};

// The paintings here are one row of four pixels.
PaintLayer stroke(std::string name, Rgba colour, int from = 0, int to = 4) {
  return {
      .name = std::move(name), .area = {from, 0, to - from, 1}, .image = {to - from, 1, colour}};
}

PaintLayer group_of(std::vector<PaintLayer> children, LayerBlend blend = LayerBlend::normal) {
  return {.name = "group", .is_group = true, .children = std::move(children), .blend = blend};
}

template <typename Value>
PaintLayer with(PaintLayer layer, Value PaintLayer::* field, std::type_identity_t<Value> value) {
  layer.*field = std::move(value);
  return layer;
}

PaintLayer clipped(PaintLayer layer) {
  return with(std::move(layer), &PaintLayer::is_clipped, true);
}

PaintLayer hidden(PaintLayer layer) {
  return with(std::move(layer), &PaintLayer::is_visible, false);
}

PaintLayer shadow(int from = 0, int to = 4) {
  return with(stroke("shadow", grey_paint, from, to), &PaintLayer::blend, LayerBlend::multiply);
}

PaintLayer inversion() {
  return {.adjustment = [](Rgb colour) { return Rgb{255, 255, 255} - colour; }};
}

std::vector<Rgba> drawn(std::vector<PaintLayer> layers) {
  return composite({4, 1, std::move(layers)}).values;
}

bool always(const std::vector<std::string>& /*path*/, const PaintLayer& /*layer*/) { return true; }
bool never(const std::vector<std::string>& /*path*/, const PaintLayer& /*layer*/) { return false; }

std::vector<FlatLayer> flattened(std::vector<PaintLayer> layers, const KeepsApart& apart = {}) {
  return flatten({4, 1, std::move(layers)}, always, apart);
}

TEST(Composite, AGroupFadesAsOne) {
  const PaintLayer group = group_of({stroke("a", red_paint, 0, 2), stroke("b", blue_paint, 1, 3)});
  EXPECT_THAT(
      drawn({with(group, &PaintLayer::opacity, 0.4F)}),
      ElementsAre(Rgba{255, 0, 0, 102}, Rgba{0, 0, 255, 102}, Rgba{0, 0, 255, 102}, Rgba{}));
}

TEST(Composite, OnlyAGroupThatPassesThroughBlendsWithWhatIsBeneath) {
  const PaintLayer back = stroke("back", red_paint);
  const PaintLayer passing = group_of({shadow()}, LayerBlend::pass_through);
  EXPECT_EQ(drawn({back, group_of({shadow()})})[0], grey_paint);
  EXPECT_EQ(drawn({back, passing})[0], (Rgba{128, 0, 0, 255}));
  EXPECT_THAT(drawn({back, passing, clipped(stroke("dot", blue_paint, 3, 4))}),
              ElementsAre(Rgba{128, 0, 0, 255}, testing::_, testing::_, blue_paint));
}

TEST(Composite, ClippedLayersHaveTheirBasesShapeAndVisibility) {
  const PaintLayer base = stroke("base", {255, 0, 0, 100}, 1, 3);
  const PaintLayer paint = clipped(stroke("paint", blue_paint, 2, 4));
  EXPECT_THAT(drawn({base, paint}),
              ElementsAre(Rgba{}, Rgba{255, 0, 0, 100}, Rgba{0, 0, 255, 100}, Rgba{}));
  EXPECT_THAT(drawn({hidden(base), paint}), testing::Each(Rgba{}));
  EXPECT_EQ(drawn({paint})[3], blue_paint);
}

TEST(Composite, ClippedLayersThatAreNotGatheredEscapeTheFill) {
  const PaintLayer base = with(stroke("base", red_paint, 0, 2), &PaintLayer::fill, 0.0F);
  const PaintLayer paint = clipped(stroke("paint", blue_paint, 1, 4));
  EXPECT_THAT(drawn({base, paint}), testing::Each(Rgba{}));
  EXPECT_THAT(drawn({with(base, &PaintLayer::gathers_clipped, false), paint}),
              ElementsAre(Rgba{}, blue_paint, Rgba{}, Rgba{}));
}

TEST(Composite, FillAddsLightWhereOpacityFadesIt) {
  const PaintLayer back = stroke("back", {200, 0, 0, 255});
  const PaintLayer light =
      with(stroke("light", {100, 100, 0, 255}), &PaintLayer::blend, LayerBlend::linear_dodge);
  EXPECT_EQ(drawn({back, with(light, &PaintLayer::opacity, 0.4F)})[0], (Rgba{222, 40, 0, 255}));
  EXPECT_EQ(drawn({back, with(light, &PaintLayer::fill, 0.4F)})[0], (Rgba{240, 40, 0, 255}));
}

TEST(Composite, ErasersStencilsAndKeptAlpha) {
  const auto on_red = [](const PaintLayer& layer) {
    return drawn({stroke("back", red_paint, 0, 2), layer});
  };
  const PaintLayer front = stroke("front", blue_paint, 1, 3);
  EXPECT_THAT(on_red(with(front, &PaintLayer::blend, LayerBlend::erase)),
              ElementsAre(red_paint, Rgba{}, Rgba{}, Rgba{}));
  EXPECT_THAT(on_red(with(front, &PaintLayer::blend, LayerBlend::stencil)),
              ElementsAre(Rgba{}, red_paint, Rgba{}, Rgba{}));
  EXPECT_THAT(on_red(with(front, &PaintLayer::keeps_alpha, true)),
              ElementsAre(red_paint, blue_paint, Rgba{}, Rgba{}));
}

TEST(Flatten, PlainLayersComeOutAsTheyWere) {
  const PaintLayer soft = stroke("same", {10, 20, 30, 7}, 1, 3);
  const auto layers = flattened({stroke("same", red_paint), stroke("empty", {}), group_of({soft})});
  ASSERT_EQ(layers.size(), 2U);
  EXPECT_EQ(layers[0].image, Image(4, 1, red_paint));
  EXPECT_THAT(layers[1].path, ElementsAre("group", "same"));
  EXPECT_THAT(layers[1].place, ElementsAre(2, 0));
  EXPECT_EQ(layers[1].area, soft.area);
  EXPECT_EQ(layers[1].image, soft.image);
}

TEST(Flatten, AGroupThatStaysWholeIsOneLayer) {
  const PaintLayer group =
      group_of({stroke("a", red_paint, 0, 1), shadow(1, 2)}, LayerBlend::pass_through);
  const auto layers = flatten({4, 1, {stroke("back", red_paint), group}}, never);
  ASSERT_EQ(layers.size(), 2U);
  // Its red is there, although it changes nothing in the picture.
  EXPECT_THAT(layers[1].image.values, ElementsAre(red_paint, Rgba{0, 0, 0, 127}));
}

TEST(Flatten, AShadowDoesNotCopyWhatItFallsOn) {
  const auto layers = flattened({stroke("skin", skin_paint), shadow()});
  ASSERT_EQ(layers.size(), 2U);
  EXPECT_EQ(layers[0].image, Image(4, 1, skin_paint));
  EXPECT_EQ(layers[1].image, Image(4, 1, {0, 0, 0, 127}));
}

TEST(Flatten, AnAdjustmentChangesCoveredAndHiddenLayersToo) {
  const auto layers = flattened({stroke("a", red_paint), hidden(stroke("b", red_paint)),
                                 stroke("c", red_paint), inversion()});
  ASSERT_EQ(layers.size(), 3U);
  EXPECT_THAT(layers, testing::Each(Field(&FlatLayer::image, Image(4, 1, {0, 255, 255, 255}))));
}

TEST(Flatten, AHiddenGroupIsAsIfShownAndChangesNothingElse) {
  const PaintLayer group =
      group_of({stroke("a", blue_paint), hidden(stroke("b", blue_paint)), inversion()},
               LayerBlend::pass_through);
  const auto layers = flattened({stroke("back", red_paint), hidden(group)});
  EXPECT_THAT(layers,
              ElementsAre(Field(&FlatLayer::hidden_depth, 0), Field(&FlatLayer::hidden_depth, 1),
                          Field(&FlatLayer::hidden_depth, 2)));
  EXPECT_EQ(layers[0].image, Image(4, 1, red_paint));
  EXPECT_EQ(layers[1].image, Image(4, 1, {255, 255, 0, 255}));
}

TEST(Flatten, AClippedLayerIsMergedUnlessHiddenOrKeptApart) {
  const PaintLayer white = stroke("white", skin_paint, 0, 3);
  const PaintLayer iris = clipped(stroke("iris", blue_paint, 2, 4));
  const auto merged = flattened({white, iris});
  ASSERT_EQ(merged.size(), 1U);
  EXPECT_THAT(merged[0].image.values, ElementsAre(skin_paint, skin_paint, blue_paint));

  for (const auto& layers : {flattened({white, iris}, always), flattened({white, hidden(iris)})}) {
    ASSERT_EQ(layers.size(), 2U);
    EXPECT_EQ(layers[0].image, white.image);
    EXPECT_THAT(layers[1].path, ElementsAre("iris"));
    EXPECT_THAT(layers[1].place, ElementsAre(1));
    EXPECT_EQ(layers[1].area, (Rect{2, 0, 1, 1}));
    EXPECT_EQ(layers[1].image, Image(1, 1, blue_paint));
  }
}

// Every feature, mixed at random.
class RandomPainter {
 public:
  static constexpr int side = 12;

  explicit RandomPainter(unsigned seed) : random_(seed) {}

  std::vector<PaintLayer> layers(int depth) {
    std::vector<PaintLayer> result(1 + below(4));
    std::ranges::generate(result, [&] { return layer(depth); });
    return result;
  }

  int below(int limit) { return static_cast<int>(random_() % limit); }

 private:
  std::uint8_t level() { return static_cast<std::uint8_t>(below(256)); }
  std::uint8_t cover() { return static_cast<std::uint8_t>(std::clamp(below(700) - 150, 0, 255)); }

  PaintLayer layer(int depth) {
    PaintLayer result = {.is_visible = below(6) != 0, .is_group = depth < 3 && below(3) == 0};
    const Rect area = {below(4), below(4), 8, 8};
    if (result.is_group) {
      result.children = layers(depth + 1);
    } else if (below(8) == 0) {
      result.adjustment = [](Rgb c) { return Rgb{c.g * c.g / 255, 255 - c.b, c.r}; };
    } else {
      result.area = area;
      result.image =
          plane_of(8, 8, [&](int, int) { return Rgba{level(), level(), level(), cover()}; });
    }
    if (below(3) == 0) {
      result.blend = static_cast<LayerBlend>(below(static_cast<int>(LayerBlend::stencil) + 1));
    } else if (result.is_group && below(2) == 0) {
      result.blend = LayerBlend::pass_through;
    }
    if (below(4) == 0) {
      result.masks.push_back({area, plane_of(8, 8, [&](int, int) { return cover(); }), cover()});
    }
    result.opacity = below(4) == 0 ? level() / 255.0F : 1;
    result.fill = below(8) == 0 ? level() / 255.0F : 1;
    result.is_clipped = below(4) == 0;
    result.keeps_alpha = below(12) == 0;
    result.gathers_clipped = below(8) != 0;
    result.alpha_is_fill = below(8) == 0;
    return result;
  }

  std::mt19937 random_;
};

TEST(Flattening, FlatLayersAddUpToTheComposite) {
  for (unsigned seed = 0; seed < 2000; ++seed) {
    RandomPainter painter(seed);
    const Painting painting = {RandomPainter::side, RandomPainter::side, painter.layers(0)};
    const auto mostly = [&](const auto& /*path*/, const auto& /*layer*/) {
      return painter.below(3) != 0;
    };
    EXPECT_LE(largest_difference(flatten(painting, mostly, mostly), composite(painting)), 2)
        << "seed " << seed;
  }
}

}  // namespace
}  // namespace pliant
