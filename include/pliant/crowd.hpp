// Many actors at once. docs/runtime.md is the guide.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include <pliant/actor.hpp>
#include <pliant/draw_list.hpp>

namespace pliant {

struct CrowdState;

// It owns no actors: each call names them, each at most once, and null ones are passed over. Use it
// from one thread at a time, and leave the actors alone until the call returns.
class Crowd {
 public:
  using Task = std::function<void(int index)>;
  // Calls `task` once for each index under `count`, on any threads, and returns when all are done.
  using Scheduler = std::function<void(int count, const Task& task)>;

  // With its own threads, of which the caller's is one. 0 is one for each core.
  explicit Crowd(int threads = 1);
  // On the host's threads.
  explicit Crowd(Scheduler scheduler);
  Crowd(Crowd&& other) noexcept;
  Crowd& operator=(Crowd&& other) noexcept;
  ~Crowd();

  // Gives each the very bits of its own update(). Bound skins go after their bodies.
  void update(std::span<Actor* const> actors, float seconds);

  // One list that draws the actors in this order, in as few commands as can be: one in all, if they
  // have one page and one blend mode. They must share their pages, as the actors of one rig do.
  // It holds until the next call, which allocates only if the list has to grow.
  DrawList merge(std::span<const Actor* const> actors);

 private:
  std::unique_ptr<CrowdState> state_;
};

}  // namespace pliant
