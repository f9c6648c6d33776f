// The fields of an export job that stand for the options of `pliant render`.
#pragma once

#include "character/json/reader.hpp"
#include "publish/render.hpp"

namespace pliant::workshop {

// It refers to `baked`.
Subject subject_of(const Baked& baked, JsonReader fields);

RenderOptions render_options(JsonReader fields);

}  // namespace pliant::workshop
