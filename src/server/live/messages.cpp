#include "server/live/messages.hpp"

namespace pliant::server {

using nlohmann::json;

json parse_object(std::string_view text, std::size_t most_kilobytes) {
  if (text.size() > most_kilobytes * 1024) {
    throw Refusal(WebResponse::too_large,
                  Error("the message is over " + std::to_string(most_kilobytes) + " KB",
                        "send a shorter one"));
  }
  // The library copies and writes by recursion.
  constexpr int deepest = 32;
  bool is_too_deep = false;
  const auto note_depth = [&](int depth, json::parse_event_t /*event*/, const json& /*parsed*/) {
    is_too_deep = is_too_deep || depth > deepest;
    return !is_too_deep;
  };
  json value = json::parse(text, note_depth, false);
  // The library passes over a byte-order mark and all after a zero byte, which a browser does not.
  if (is_too_deep || !value.is_object() || text.starts_with('\xEF') ||
      text.find('\0') != std::string_view::npos) {
    throw Refusal(WebResponse::bad_request,
                  Error("the message is not a plain JSON object", "reload the page"));
  }
  return value;
}

std::string json_text(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

WebResponse json_answer(std::string text) { return {std::move(text), "application/json"}; }

const std::string& required_parameter(const WebRequest& request, const std::string& name) {
  const auto found = request.query.find(name);
  if (found == request.query.end() || found->second.empty()) {
    throw Refusal(WebResponse::bad_request,
                  Error("the request has no " + name, "add ?" + name + "=... to its address"));
  }
  return found->second;
}

}  // namespace pliant::server
