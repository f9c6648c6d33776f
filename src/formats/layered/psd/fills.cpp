// Draws layers of one colour or a gradient. Photoshop stores no pixels for them above 8 bits.
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "formats/layered/psd/descriptor.hpp"
#include "formats/layered/psd/gradient.hpp"
#include "formats/layered/psd/reading.hpp"
#include "pixels/mask.hpp"
#include "pixels/rect.hpp"

namespace pliant::psd {
namespace {

std::optional<Rgb> colour_in(const Descriptor& colour) {
  const auto value = [&](std::string_view key) { return colour[key].number_or(0); };
  const auto without_ink = [&](std::string_view key) { return 1 - value(key) / 100; };
  if (colour["redFloat"].exists) {
    return Rgb{value("redFloat"), value("greenFloat"), value("blueFloat")} * 255;
  }
  if (colour.word == "RGBC") {
    return Rgb{value("Rd  "), value("Grn "), value("Bl  ")};
  }
  if (colour.word == "Grsc") {
    return Rgb{255, 255, 255} * without_ink("Gry ");
  }
  if (colour.word == "CMYC") {
    return Rgb{without_ink("Cyn "), without_ink("Mgnt"), without_ink("Ylw ")} *
           (255 * without_ink("Blck"));
  }
  return std::nullopt;
}

// `read_colour` gives none for a stop that can't be read.
template <typename ReadColour>
std::optional<Gradient> gradient_in(const Descriptor& settings, std::string_view list,
                                    ReadColour read_colour) {
  Gradient gradient = {.smoothness = settings["Intr"].number_or(4096) / 4096};
  for (const Descriptor& stop : settings[list].items) {
    const std::optional<Rgb> colour = read_colour(stop);
    if (!colour) {
      return std::nullopt;
    }
    gradient.stops.push_back(
        {stop["Lctn"].number_or(0) / 4096, stop["Mdpn"].number_or(50) / 100, *colour});
  }
  std::ranges::stable_sort(gradient.stops, {}, &Gradient::Stop::place);
  return gradient.stops.empty() ? std::nullopt : std::optional(gradient);
}

// Where a gradient lies. Photoshop puts both ends of its line on whole pixels.
class Spread {
 public:
  Spread(const Descriptor& fill, Rect box)
      : style_(fill["Type"].word), is_reversed_(fill["Rvrs"].number != 0) {
    const float angle = fill["Angl"].number_or(90) * std::numbers::pi_v<float> / 180;
    const Vec2 direction = {std::cos(angle), -std::sin(angle)};
    const float across = std::min(box.width / std::max(std::abs(direction.x), 1e-6F),
                                  box.height / std::max(std::abs(direction.y), 1e-6F));
    const Vec2 half = direction * (across / 2 * fill["Scl "].number_or(100) / 100);
    const Vec2 centre = {box.x + box.width * (0.5F + fill["Ofst"]["Hrzn"].number_or(0) / 100),
                         box.y + box.height * (0.5F + fill["Ofst"]["Vrtc"].number_or(0) / 100)};
    start_ = on_pixel(style_ == "Lnr " ? centre - half : centre);
    const Vec2 line = on_pixel(centre + half) - start_;
    step_ = line / std::max(dot(line, line), 1.0F);
  }

  float place_at(int x, int y) const {
    const float place = forwards(Vec2{static_cast<float>(x), static_cast<float>(y)} - start_);
    return is_reversed_ ? 1 - place : place;
  }

 private:
  static Vec2 on_pixel(Vec2 point) {
    return {std::floor(point.x + 0.001F), std::floor(point.y + 0.001F)};
  }

  float forwards(Vec2 offset) const {
    const float along = dot(offset, step_);
    const float aside = cross(step_, offset);
    if (style_ == "Rdl ") {
      return std::hypot(along, aside);
    }
    if (style_ == "Dmnd") {
      return std::abs(along) + std::abs(aside);
    }
    if (style_ == "Angl") {
      const float turns = std::atan2(aside, along) / (2 * std::numbers::pi_v<float>);
      return turns - std::floor(turns);
    }
    return style_ == "Rflc" ? std::abs(along) : along;
  }

  std::string_view style_;
  bool is_reversed_;
  Vec2 start_;
  Vec2 step_;
};

std::optional<Image> gradient_image(const Descriptor& fill, Rect box, Rect area) {
  const auto colours = gradient_in(fill["Grad"], "Clrs",
                                   [](const Descriptor& stop) { return colour_in(stop["Clr "]); });
  const auto alphas = gradient_in(fill["Grad"], "Trns", [](const Descriptor& stop) {
    return std::optional(Rgb{.r = stop["Opct"].number_or(100) * 2.55F});
  });
  if (!colours || !alphas) {
    return std::nullopt;
  }
  const Spread spread(fill, box);
  return plane_of(area.width, area.height, [&](int x, int y) {
    const float place = spread.place_at(area.x + x, area.y + y);
    return to_rgba(colours->at(place), to_byte(alphas->at(place).r));
  });
}

Descriptor fill_settings(const Record& record) {
  for (const std::string_view key : {"SoCo", "GdFl", "vscg"}) {
    if (std::optional<Cursor> block = record.block(key)) {
      block->skip(key == "vscg" ? 4 : 0);  // which of the others it holds
      return read_descriptor(*block);
    }
  }
  return {};
}

}  // namespace

bool is_fill(const Record& record) {
  return std::ranges::any_of(std::array{"SoCo", "GdFl", "PtFl", "vscg"},
                             [&](const char* key) { return record.blocks.contains(key); });
}

void draw_fill(const Record& record, PaintLayer& layer, Reading& reading) {
  const std::optional<Cursor> block = record.block("vstk");
  const Descriptor style = block ? read_descriptor(*block) : Descriptor();
  if (style["strokeEnabled"].number != 0) {
    reading.losses.add("the outline of a shape is left out", record.name);
  }
  if (style["fillEnabled"].number_or(1) == 0) {
    return;
  }
  const Rect canvas = reading.document.canvas;
  Rect area = canvas;
  for (const LayerMask& mask : layer.masks) {
    area = mask.outside == 0 ? intersection(area, mask.area) : area;
  }
  reading.pixels.add(area);

  const Descriptor fill = fill_settings(record);
  std::optional<Image> image;
  if (const std::optional<Rgb> colour = colour_in(fill["Clr "])) {
    image = Image(area.width, area.height, to_rgba(*colour));
  } else {
    image = gradient_image(fill, fill["Algn"].number_or(1) != 0 ? area : canvas, area);
  }
  if (!image) {
    reading.losses.add("a fill that is a pattern, noise, or in HSB or Lab is left out",
                       record.name);
    return;
  }
  if (fill["Grad"].exists) {
    reading.losses.add("a gradient fill is drawn anew, and may differ", record.name);
  }
  layer.area = area;
  layer.image = std::move(*image);
}

}  // namespace pliant::psd
