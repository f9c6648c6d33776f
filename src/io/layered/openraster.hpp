// Reads OpenRaster, which Krita, GIMP and MyPaint write.
#pragma once

#include <cstddef>
#include <span>

#include "formats/layered/painting.hpp"
#include "io/layered/archive.hpp"

namespace pliant {

bool is_openraster(std::span<const std::byte> file);

Painting read_openraster(std::span<const std::byte> file);
Painting read_openraster(const Archive& archive);

}  // namespace pliant
