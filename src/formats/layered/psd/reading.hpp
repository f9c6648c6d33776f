// What the steps of reading a PSD share.
#pragma once

#include <optional>
#include <vector>

#include "formats/layered/psd/document.hpp"
#include "formats/layered/psd/psd.hpp"
#include "formats/layered/storing.hpp"
#include "formats/losses.hpp"

namespace pliant::psd {

struct Reading {
  const Document& document;
  const PsdDecoders& decoders;
  Tally pixels{limits::pixels};
  Losses losses;
};

// channels.cpp
// The channel of a mask that lies at `area`, as far as it is on the canvas.
LayerMask read_mask_channel(Cursor channel, Rect area, Reading& reading);
void read_pixels(const Record& record, PaintLayer& layer, Reading& reading);
Image read_merged(Reading& reading);

// masks.cpp
// With `is_cut_out`, the layer's pixels have the shape of its vector mask already.
std::vector<LayerMask> read_masks(const Record& record, bool is_cut_out, Reading& reading);

// paths.cpp
std::optional<Cursor> vector_mask_block(const Record& record);
// None if there is none, or it is switched off.
std::optional<LayerMask> read_vector_mask(const Record& record, Reading& reading);

// fills.cpp
bool is_fill(const Record& record);
// For a fill whose pixels aren't stored. The layer has its masks already.
void draw_fill(const Record& record, PaintLayer& layer, Reading& reading);

// adjustments.cpp
// Empty for any other layer, and for an adjustment that is left out.
Adjustment read_adjustment(const Record& record, Reading& reading);

}  // namespace pliant::psd
