// The machine's memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

namespace pliant {

// The bytes that the program can still take without swapping, or being ended by its container.
// None where that can't be told.
std::optional<std::uint64_t> available_memory();

// The size is a multiple of the alignment. Null if there is no room.
void* allocate_aligned(std::size_t size, std::size_t alignment);
void free_aligned(void* memory);

}  // namespace pliant
