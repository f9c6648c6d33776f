#include "io/rigging/eyes.hpp"

#include <format>

#include "io/checksum.hpp"
#include "io/model/inference.hpp"
#include "io/model/weights.hpp"
#include "io/rigging/packing.hpp"
#include "rigger/learned/sight.hpp"

namespace pliant::rigging {

Eyes::Eyes(const RigRequest& request)
    : request_(request),
      wants_network_(!request.is_offline || !request.model.empty()),
      cache_(request.folder, wants_network_ ? "learned" : "built-in") {
  if (!wants_network_) {
    failure_ = "--offline was given; with --model DIR the learned planner works offline too";
    return;
  }
  try {
    const auto own = std::as_bytes(std::span(planner_graph()));
    graph_ = request.heads.empty() ? Bytes(own.begin(), own.end()) : read_file(request.heads);
    heads_ = checksum_of(graph_);
  } catch (const Error& error) {
    failure_ = error.what();
  }
}

Isolated Eyes::isolate(Image picture) {
  const std::string key = key_for("figure", picture);
  if (const std::optional<std::string> cached = cache_.find(key)) {
    return unpack_figure(*cached, std::move(picture));
  }
  ++misses_;
  Isolated isolated = isolate_figure(picture, [&](const Image& scene) {
    const std::optional<Plan> sight = ask_network(scene, false);
    const auto is_figure = [](Shown part) { return part != Shown::background; };
    return sight ? mask_where(sight->parts.pixels, is_figure) : Mask();
  });
  if (!has_broken_down()) {
    cache_.put(key, pack_figure(isolated, picture));
  }
  return isolated;
}

std::optional<Plan> Eyes::look(const Image& figure) {
  if (!wants_network_) {
    return std::nullopt;
  }
  const std::string key = key_for("sight", figure);
  if (const std::optional<std::string> cached = cache_.find(key)) {
    return unpack_sight(*cached, figure);
  }
  ++misses_;
  std::optional<Plan> sight = ask_network(figure, true);
  if (sight) {
    cache_.put(key, pack_sight(*sight));
  }
  return sight;
}

// A run that broke down must not clear out what the network saw before.
void Eyes::save_cache() const {
  if (!has_broken_down()) {
    cache_.save();
  }
}

std::string Eyes::key_for(std::string_view step, const Image& picture) const {
  return std::format("{} {} {} {} {} {}", step, packing_version, request_.version, weights_checksum,
                     heads_, checksum_of(picture));
}

std::optional<Plan> Eyes::ask_network(const Image& picture, bool is_cut_out) {
  if (!failure_.empty()) {
    return std::nullopt;
  }
  try {
    if (!network_) {
      network_ = open();
    }
    return look_at_picture(picture, is_cut_out, network_);
  } catch (const Error& error) {
    failure_ = error.what();
    return std::nullopt;
  }
}

Network Eyes::open() {
  const auto show = [&](float done) {
    if (done > 0) {
      request_.report("Downloading the vision model, once (88 MB)", 0.4F * done);  // of the run
    }
  };
  Bytes weights =
      request_.model.empty() ? cached_weights(show, notes_) : read_weights(request_.model);
  const auto start = [&] { return open_network(graph_, std::move(weights)); };
  return request_.heads.empty() ? start() : about_file(request_.heads, start);
}

}  // namespace pliant::rigging
