#include "runtime/crowd/prefetch.hpp"

#include <algorithm>

#include "runtime/actor_state.hpp"

namespace pliant {
namespace {

constexpr std::size_t line_size = 64;

// The processor follows a longer array by itself.
constexpr std::size_t most_bytes = 4096;

template <typename Value>
void prefetch_values(const Value* values, std::size_t count) {
  const auto* const bytes = reinterpret_cast<const std::byte*>(values);
  const std::size_t size = std::min(count * sizeof(Value), most_bytes);
  for (std::size_t offset = 0; offset < size; offset += line_size) {
#ifdef __GNUC__
    __builtin_prefetch(bytes + offset);
#endif
  }
}

void prefetch_arrays(const auto&... arrays) {
  (prefetch_values(arrays.data(), arrays.size()), ...);
}

}  // namespace

// Each step reads only addresses that the step below it asked for a turn ago.
void prefetch_actors(std::span<Actor* const> coming) {
  const auto state_at = [&](std::size_t index) {
    return index < coming.size() && coming[index] != nullptr ? &ActorState::of(*coming[index])
                                                             : nullptr;
  };
  if (const ActorState* state = state_at(0)) {
    prefetch_arrays(state->animator.layers, state->kept.of_bones, state->kept.lags,
                    state->kept.others, state->matrices, state->rigging.chains,
                    state->rigging.spring_links, state->appearance.looks);
    if (const Output* output = state->output.get()) {
      prefetch_arrays(output->buffers.actors, output->buffers.slots, output->buffers.positions);
    }
  }
  if (const ActorState* state = state_at(1); state != nullptr && state->output) {
    prefetch_values(state->output.get(), 1);
  }
  if (const ActorState* state = state_at(2)) {
    prefetch_values(state, 1);
  }
}

}  // namespace pliant
