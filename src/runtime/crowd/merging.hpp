// Joins the draw lists of many actors into one.
#pragma once

#include <cstdint>
#include <span>

#include <pliant/actor.hpp>

#include "runtime/draw/list_buffers.hpp"

namespace pliant {

// Where one actor's list lies in the merged one.
struct MergedPlace {
  std::uint64_t serial = 0;  // Output::serial, or 0 for no actor
  std::uint32_t revision = 0;
  std::uint32_t first_vertex = 0;
  std::uint32_t first_index = 0;
  bool is_stale = true;  // more than its positions have to be copied
};

struct MergedBuffers : ListBuffers {
  Buffer<MergedPlace> places;
};

// Finds each actor's place, and writes the commands and groups.
void lay_out_merged(std::span<const Actor* const> actors, MergedBuffers& merged);

// Copies one actor's vertices and indices to its place. Any number may be copied at once.
void copy_to_merged(const Actor& actor, const MergedPlace& place, MergedBuffers& merged);

}  // namespace pliant
