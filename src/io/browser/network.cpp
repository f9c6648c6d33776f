// The host's ONNX Runtime, and the site's copies of the planner's files.
#include <algorithm>

#include "io/browser/host.hpp"
#include "io/model/backbone.hpp"
#include "io/model/inference.hpp"
#include "io/model/session.hpp"
#include "io/model/weights.hpp"

namespace pliant {
namespace {

std::vector<Bytes> ask_onnx(std::string_view service, const auto&... arguments) {
  try {
    return host::ask(service, arguments...);
  } catch (const host::Refusal& refusal) {
    throw unrunnable_network(refusal.what());
  }
}

Tensors run_in_host(const Feed& feed) {
  using Name = std::string_view;
  const std::array shape = {1, 3, feed.height, feed.width};
  const auto& [first, second, third] = feed.outputs;
  const std::vector<Bytes> outputs = ask_onnx("runNetwork", Name(feed.input), shape, feed.colours,
                                              Name(first), Name(second), Name(third));
  Tensors tensors;
  std::ranges::transform(outputs, tensors.begin(), host::values_in<float>);
  return tensors;
}

}  // namespace

std::string_view planner_graph() { return host::site_file("planner.onnx"); }

// The host reports their download, checks them and keeps them, so they never enter this module.
Bytes cached_weights(const std::function<void(float)>& /*progress*/,
                     std::vector<std::string>& /*notes*/) {
  try {
    host::ask("weights", std::array{weights_size}, weights_checksum);
  } catch (const host::Refusal& refusal) {
    throw Error(refusal.what());
  }
  return {};
}

// The host keeps one session, until the job ends.
// NOLINTNEXTLINE(performance-unnecessary-value-param): the native session keeps the weights.
Session open_session(std::span<const std::byte> graph, Bytes /*weights*/) {
  ask_onnx("openNetwork", graph, weights_name);
  return run_in_host;
}

}  // namespace pliant
