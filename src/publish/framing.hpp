// What part of the canvas a film shows, and at what size.
#pragma once

#include <span>

#include "publish/film.hpp"

namespace pliant {

// Throws Error if it would be too large to draw, or there is no face to crop to.
View view_for(const Subject& subject, const RenderOptions& options, std::span<const Take> takes);

}  // namespace pliant
