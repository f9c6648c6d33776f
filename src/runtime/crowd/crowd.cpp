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

// Actors of one wave read nothing of each other.
enum class Wave : std::uint8_t { free, skins, skins_of_skins };

Wave wave_of(const Actor& actor) {
  const Output& output = ActorState::of(actor).tree_output();
  Wave wave = Wave::free;
  for (std::size_t i = 0; output.was_bound && i < output.buffers.actors.size(); ++i) {
    const std::shared_ptr<const ActorState> body = output.buffers.actors[i]->body.lock();
    if (body && &body->tree_output() != &output) {
      wave = std::max(wave, body->tree_output().was_bound ? Wave::skins_of_skins : Wave::skins);
    }
  }
  return wave;
}

// False if any of the actors belongs to a later wave.
bool update_wave(std::span<Actor* const> actors, Wave wave, float seconds) {
  bool is_last = true;
  for (std::size_t i = 0; i < actors.size(); ++i) {
    prefetch_actors(actors.subspan(i + 1));
    const Wave own = actors[i] != nullptr ? wave_of(*actors[i]) : Wave::free;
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
  for (const Wave wave : {Wave::free, Wave::skins}) {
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
  update_wave(actors, Wave::skins_of_skins, seconds);  // in the host's order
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
