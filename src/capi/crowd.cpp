// The C interface to crowds.
#include <pliant/crowd.hpp>

#include <algorithm>

#include "capi/bridge.hpp"

using pliant::Actor;
using pliant::Crowd;
using pliant::capi::guarded;

namespace {

Crowd& crowd_from(PliantCrowd* crowd) { return *reinterpret_cast<Crowd*>(crowd); }

template <typename Own, typename Handle>
std::span<Own* const> actors_from(Handle* const* actors, int count) {
  const size_t size = actors != nullptr ? std::max(count, 0) : 0;
  return {reinterpret_cast<Own* const*>(actors), size};
}

PliantCrowd* create_crowd(const auto& threads) {
  Crowd* crowd = nullptr;
  guarded([&] { crowd = new Crowd(threads); });
  return reinterpret_cast<PliantCrowd*>(crowd);
}

}  // namespace

PliantCrowd* pliant_crowd_create(int threads) { return create_crowd(threads); }

PliantCrowd* pliant_crowd_create_on(PliantScheduler scheduler, void* host) {
  if (scheduler == nullptr) {
    return nullptr;
  }
  return create_crowd([scheduler, host](int count, const Crowd::Task& task) {
    const PliantTask call = [](const void* work, int index) {
      (*static_cast<const Crowd::Task*>(work))(index);
    };
    scheduler(host, count, call, &task);
  });
}

void pliant_crowd_destroy(PliantCrowd* crowd) { delete reinterpret_cast<Crowd*>(crowd); }

PliantStatus pliant_crowd_update(PliantCrowd* crowd, PliantActor* const* actors, int count,
                                 float seconds) {
  if (crowd == nullptr) {
    return PLIANT_NULL_ARGUMENT;
  }
  return guarded([&] { crowd_from(crowd).update(actors_from<Actor>(actors, count), seconds); });
}

PliantStatus pliant_crowd_merge(PliantCrowd* crowd, PliantActor* const* actors, int count,
                                PliantDrawList* list) {
  if (crowd == nullptr || list == nullptr) {
    return PLIANT_NULL_ARGUMENT;
  }
  *list = {};
  return guarded([&] {
    *list = pliant::capi::to_c(crowd_from(crowd).merge(actors_from<const Actor>(actors, count)));
  });
}
