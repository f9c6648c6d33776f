#include <pliant/crowd.hpp>

#include <algorithm>
#include <atomic>
#include <utility>

#include "runtime/actor_state.hpp"
#include "runtime/crowd/merging.hpp"
#include "runtime/crowd/pool.hpp"
#include "runtime/crowd/prefetch.hpp"

namespace pliant {

struct CrowdState {
  Crowd::Scheduler scheduler;  // empty for the caller's thread alone
  MergedBuffers merged;
};

namespace {

// Enough work to be worth handing to a thread, and little enough that all end together.
constexpr std::size_t actors_per_task = 16;

// Calls work(first, end) for runs that cover `count` actors.
void share_out(const Crowd::Scheduler& scheduler, std::size_t count, const auto& work) {
  if (!scheduler || count <= actors_per_task) {
    work(0, count);
    return;
  }
  const auto task = [&](int index) {
    const std::size_t first = index * actors_per_task;
    work(first, std::min(first + actors_per_task, count));
  };
  // A std::function that only refers to the task allocates nothing.
  scheduler(static_cast<int>((count + actors_per_task - 1) / actors_per_task), std::cref(task));
}

// Longer chains of skins, and rings of them, are updated in the host's order on one thread.
constexpr int last_wave = 8;

// How many bodies lead up to a tree, or `most`. Actors of one wave read nothing of each other.
int wave_of(const Output& output, int most = last_wave) {
  int wave = 0;
  for (std::size_t i = 0; output.was_bound && wave < most && i < output.buffers.actors.size();
       ++i) {
    const std::shared_ptr<const ActorState> body = output.buffers.actors[i]->body.lock();
    if (body && &body->tree_output() != &output) {
      wave = std::max(wave, 1 + wave_of(body->tree_output(), most - 1));
    }
  }
  return wave;
}

// False if any of the actors belongs to a later wave.
bool update_wave(std::span<Actor* const> actors, int wave, float seconds) {
  bool is_last = true;
  for (std::size_t i = 0; i < actors.size(); ++i) {
    if (wave == 0) {  // the later ones pass over most actors
      prefetch_actors(actors.subspan(i + 1));
    }
    const int own = actors[i] != nullptr ? wave_of(ActorState::of(*actors[i]).tree_output()) : 0;
    is_last = is_last && own <= wave;
    if (actors[i] != nullptr && own == wave) {
      actors[i]->update(seconds);
    }
  }
  return is_last;
}

}  // namespace

Crowd::Crowd(int threads) : Crowd(start_pool(threads)) {}
Crowd::Crowd(Scheduler scheduler) : state_(std::make_unique<CrowdState>(std::move(scheduler))) {}
Crowd::Crowd(Crowd&& other) noexcept = default;
Crowd& Crowd::operator=(Crowd&& other) noexcept = default;
Crowd::~Crowd() = default;

void Crowd::update(std::span<Actor* const> actors, float seconds) {
  for (int wave = 0; wave < last_wave; ++wave) {
    std::atomic<bool> has_more = false;
    share_out(state_->scheduler, actors.size(), [&](std::size_t first, std::size_t end) {
      if (!update_wave(actors.subspan(first, end - first), wave, seconds)) {
        has_more = true;
      }
    });
    if (!has_more) {
      return;
    }
  }
  update_wave(actors, last_wave, seconds);
}

DrawList Crowd::merge(std::span<const Actor* const> actors) {
  MergedBuffers& merged = state_->merged;
  lay_out_merged(actors, merged);
  share_out(state_->scheduler, actors.size(), [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      if (actors[i] != nullptr) {
        copy_to_merged(*actors[i], merged.places[i], merged);
      }
    }
  });
  return merged.list();
}

}  // namespace pliant
