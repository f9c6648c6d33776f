// Reads OpenRaster, which Krita, GIMP and MyPaint write.
#pragma once

#include <cstddef>
#include <span>

#include "io/layered/archive.hpp"
#include "formats/layered/painting.hpp"

namespace pliant {

bool is_openraster(std::span<const std::byte> file);

Painting read_openraster(std::span<const std::byte> file);
Painting read_openraster(const Archive& archive);

}  // namespace pliant
