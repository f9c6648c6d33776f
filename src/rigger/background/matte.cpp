// An edge pixel is a mix of the ground, which is known, and a paint, which is looked for nearby:
// Smith and Blinn, "Blue Screen Matting", 1996; Wang and Cohen, "Optimized Color Sampling for
// Robust Matting", 2007.
#include "rigger/background/matte.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "pixels/quantile.hpp"
#include "pixels/smooth.hpp"

namespace pliant {
namespace {

// The picture's alpha holds each pixel's state while the edge is worked out. Values in between
// count the steps from the outside.
constexpr std::uint8_t outside = 0;
constexpr std::uint8_t undecided = 254;
constexpr std::uint8_t inside = 255;

// The widest blend between ground and figure that is unmixed, in pixels.
constexpr int widest_blend = 8;

constexpr float strongest_ripple = 36;

struct Spot {
  int x = 0;
  int y = 0;
};

std::array<Spot, 4> neighbours(Spot spot) {
  return {{{spot.x - 1, spot.y}, {spot.x + 1, spot.y}, {spot.x, spot.y - 1}, {spot.x, spot.y + 1}}};
}

struct Matte {
  Image& picture;
  const Ground& ground;
  float tolerance = 0;
  float ripple = 0;  // the most that compression adds beside an edge; zero in a clean picture

  int state(Spot spot) const { return picture.at_or(spot.x, spot.y, {0, 0, 0, inside}).a; }
  Rgb colour(Spot spot) const { return to_rgb(picture.at(spot.x, spot.y)); }
  Rgb behind(Spot spot) const { return stretched_at(ground.colours, picture, spot.x, spot.y); }
  float contrast(Spot spot) const { return distance(colour(spot), behind(spot)); }
};

// Sets the states from the foreground, leaving a band along its edge undecided. Returns that band.
std::vector<Spot> lay_out(Image& picture, const Mask& mask) {
  const bool is_full_size = mask.width == picture.width && mask.height == picture.height;
  const Mask outer = is_full_size ? mask : dilated(mask, 1);
  const Mask core = eroded(mask, is_full_size ? 0.0F : 1.5F);
  std::vector<int> columns(picture.width);
  for (int x = 0; x < picture.width; ++x) {
    columns[x] = (2 * x + 1) * mask.width / (2 * picture.width);
  }
  std::vector<Spot> band;
  for (int y = 0; y < picture.height; ++y) {
    const int row = (2 * y + 1) * mask.height / (2 * picture.height);
    for (int x = 0; x < picture.width; ++x) {
      const bool in_core = core.at(columns[x], row) != 0;
      picture.at(x, y).a = in_core ? inside : outside;
      if (!in_core && outer.at(columns[x], row) != 0) {
        picture.at(x, y).a = undecided;
        band.push_back({x, y});
      }
    }
  }
  return band;
}

// Lets the outside flow into the band as far as the ground's colour goes.
void settle(Matte& matte, const std::vector<Spot>& band) {
  std::vector<Spot> pending;
  std::ranges::copy_if(band, std::back_inserter(pending), [&](Spot spot) {
    return matte.ground.kind == GroundKind::key ||
           std::ranges::any_of(neighbours(spot),
                               [&](Spot next) { return matte.state(next) == outside; });
  });
  while (!pending.empty()) {
    const Spot spot = pending.back();
    pending.pop_back();
    if (matte.state(spot) == undecided && matte.contrast(spot) <= matte.tolerance) {
      matte.picture.at(spot.x, spot.y).a = outside;
      std::ranges::copy(neighbours(spot), std::back_inserter(pending));
    }
  }
  for (const Spot spot : band) {
    std::uint8_t& state = matte.picture.at(spot.x, spot.y).a;
    state = state == undecided ? inside : state;
  }
}

// The figure's pixels by their steps from the outside, which also become their states.
std::vector<std::vector<Spot>> peel(Matte& matte, int count) {
  std::vector<std::vector<Spot>> layers(count);
  const auto add = [&](Spot spot, int layer) {
    if (matte.picture.contains(spot.x, spot.y) && matte.state(spot) == inside) {
      matte.picture.at(spot.x, spot.y).a = layer + 1;
      layers[layer].push_back(spot);
    }
  };
  const auto is_outside = [&](Spot spot) { return matte.state(spot) == outside; };
  for (int y = 0; y < matte.picture.height; ++y) {
    for (int x = 0; x < matte.picture.width; ++x) {
      if (!is_outside({x, y}) && std::ranges::any_of(neighbours({x, y}), is_outside)) {
        add({x, y}, 0);
      }
    }
  }
  for (int layer = 1; layer < count; ++layer) {
    for (const Spot spot : layers[layer - 1]) {
      for (const Spot next : neighbours(spot)) {
        add(next, layer);
      }
    }
  }
  return layers;
}

// How many layers the contrast takes to stop rising: one or two in crisp art, more in a photograph.
int blend_width(const Matte& matte, const std::vector<std::vector<Spot>>& layers) {
  float previous = 0;
  for (int layer = 0; layer < widest_blend; ++layer) {
    float mean = 0;
    for (const Spot spot : layers[layer]) {
      mean += matte.contrast(spot) / layers[layer].size();
    }
    if (mean <= 1.08F * previous) {
      return std::max(layer, 2);
    }
    previous = mean;
  }
  return widest_blend;
}

struct Blend {
  Rgb paint;
  float alpha = 1;
};

// Of the colours nearby and no further out, the one that best explains this pixel as a mix with the
// ground. A pixel explains itself, so a bolder paint wins if it fits nearly as well.
Blend find_blend(const Matte& matte, Spot spot, int reach) {
  const Rgb behind = matte.behind(spot);
  const Rgb seen = matte.colour(spot) - behind;
  const int depth = matte.state(spot);
  const int stride = 1 + reach / 6;
  Blend best = {matte.colour(spot)};
  float best_score = 0;
  for (int y = spot.y - reach; y <= spot.y + reach; y += stride) {
    for (int x = spot.x - reach; x <= spot.x + reach; x += stride) {
      if (!matte.picture.contains(x, y) || matte.state({x, y}) < depth) {
        continue;
      }
      const Rgb paint = matte.colour({x, y}) - behind;
      const float alpha = std::max(dot(seen, paint) / std::max(dot(paint, paint), 1.0F), 0.0F);
      if (alpha >= 1 || length(paint) < length(seen)) {
        continue;
      }
      const float slack = matte.tolerance / 2 + (1 - alpha) * matte.ripple;
      const float misfit = std::max(distance(seen, paint * alpha) - slack, 0.0F);
      const float remoteness = length(Vec2(x - spot.x, y - spot.y));
      const float score = (1 - alpha) * length(paint) / (1 + 0.15F * remoteness) - 4 * misfit;
      if (score > best_score) {
        best = {paint + behind, alpha};
        best_score = score;
      }
    }
  }
  return best;
}

// By how much the screen's channel, green or blue, exceeds the other two.
float key_lead(Rgb colour, Rgb screen) {
  return screen.g > screen.b ? colour.g - std::max(colour.r, colour.b)
                             : colour.b - std::max(colour.r, colour.g);
}

// How much of the screen's colour is in `colour`: 1 for the screen, 0 or less for grey or skin.
float key_share(Rgb colour, Rgb screen) {
  return key_lead(colour, screen) / std::max(key_lead(screen, screen), 1.0F);
}

Rgb despilled(Rgb colour, Rgb screen, float allowed_lead) {
  const float excess = key_lead(colour, screen) - std::max(allowed_lead, 0.0F);
  (screen.g > screen.b ? colour.g : colour.b) -= std::max(excess, 0.0F);
  return colour;
}

// A hair thinner than a pixel, or one whose colour JPEG has smeared, has no pure paint nearby. On a
// screen its tint gives it away, unless the figure has that tint further in too.
float alpha_by_tint(const Matte& matte, Spot spot, int width) {
  const Rgb screen = matte.behind(spot);
  if (key_share(matte.colour(spot), screen) <= 0) {
    return 1;
  }
  const int reach = width + 2;
  float own = 1;
  for (int y = spot.y - reach; y <= spot.y + reach; ++y) {
    for (int x = spot.x - reach; x <= spot.x + reach; ++x) {
      if (matte.picture.contains(x, y) && matte.state({x, y}) > width) {
        own = std::min(own, key_share(matte.colour({x, y}), screen));
      }
    }
  }
  own = own < 0.9F ? std::max(own, 0.0F) : 0;
  return std::clamp((1 - key_share(matte.colour(spot), screen)) / (1 - own), 0.0F, 1.0F);
}

// A faint fleck with no body behind it.
bool is_ripple(const Matte& matte, Spot spot) {
  constexpr int reach = 3;
  if (matte.contrast(spot) >= matte.ripple) {
    return false;
  }
  for (int y = spot.y - reach; y <= spot.y + reach; ++y) {
    for (int x = spot.x - reach; x <= spot.x + reach; ++x) {
      if (matte.state({x, y}) >= reach) {
        return false;
      }
    }
  }
  return true;
}

// The noise in the bare part of the band, which shrinking had averaged out of the foreground's
// copy.
float noise_beside_edge(const Matte& matte, const std::vector<Spot>& band) {
  std::vector<float> bare;
  for (const Spot spot : band) {
    if (const float contrast = matte.contrast(spot); contrast < strongest_ripple) {
      bare.push_back(contrast);
    }
  }
  return quantile(std::move(bare), 0.5F);
}

// Whether the paint well inside the edge has the screen's tint in more than a few places.
bool wears_key_colour(const Matte& matte, const std::vector<Spot>& deep) {
  const auto tinted = std::ranges::count_if(
      deep, [&](Spot spot) { return key_share(matte.colour(spot), matte.behind(spot)) > 0.1F; });
  return tinted > std::ssize(deep) / 50;
}

Rgba unmixed(const Matte& matte, Spot spot, int width) {
  const Rgb seen = matte.colour(spot);
  const Rgb behind = matte.behind(spot);
  const int depth = matte.state(spot);
  Blend blend = depth <= width ? find_blend(matte, spot, width + (matte.ripple > 0 ? 3 : 2) - depth)
                               : Blend{seen};
  const bool is_key = matte.ground.kind == GroundKind::key;
  if (is_key) {
    blend.alpha = std::min(blend.alpha, alpha_by_tint(matte, spot, width + 1));
  }
  if (blend.alpha > (is_key ? 0.98F : 0.93F)) {
    return to_rgba(seen);
  }
  if (blend.alpha < 0.04F || is_ripple(matte, spot)) {
    return {};
  }
  // Dividing by a small alpha magnifies noise, so faint pixels lean on the paint that was found.
  const Rgb exact = behind + (seen - behind) / blend.alpha;
  Rgb colour = mix(blend.paint, exact, blend.alpha);
  if (is_key) {
    colour = despilled(colour, behind, key_lead(exact, behind));
  }
  return to_rgba(colour, to_byte(255 * blend.alpha));
}

}  // namespace

void apply_matte(Image& picture, const Foreground& foreground, const Ground& ground) {
  const std::vector<Spot> band = lay_out(picture, foreground.mask);
  Matte matte = {picture, ground, foreground.tolerance};
  const float noise =
      std::clamp(noise_beside_edge(matte, band), foreground.noise, foreground.noise + 4);
  matte.tolerance += 3 * (noise - foreground.noise);
  matte.ripple = std::min(10 * noise, strongest_ripple);
  settle(matte, band);
  const std::vector<std::vector<Spot>> layers = peel(matte, widest_blend + 1);
  const int width = blend_width(matte, layers);
  std::vector<std::pair<Spot, Rgba>> edge;
  // The screen also shows deep in the crevices between strands of hair.
  const bool chase_tint = ground.kind == GroundKind::key && !wears_key_colour(matte, layers.back());
  for (int layer = 0; layer <= (chase_tint ? widest_blend : width); ++layer) {
    for (const Spot spot : layers[layer]) {
      edge.emplace_back(spot, unmixed(matte, spot, width));
    }
  }
  for (Rgba& pixel : picture.values) {
    pixel = pixel.a == outside ? Rgba{} : Rgba{pixel.r, pixel.g, pixel.b, 255};
  }
  for (const auto& [spot, pixel] : edge) {
    picture.at(spot.x, spot.y) = pixel;
  }
}

}  // namespace pliant
