#include "server/live/actions.hpp"

#include <algorithm>

#include "server/live/messages.hpp"

namespace pliant::server {
namespace {

Refusal no_such(const std::string& what, const std::string& name,
                const std::vector<std::string>& names) {
  std::string remedy;
  for (const std::string& known : names) {
    remedy += (remedy.empty() ? "use one of " : ", ") + json_text(known);
  }
  return {WebResponse::not_found, Error("there is no " + what + " " + json_text(name),
                                        remedy.empty() ? "this character has none" : remedy)};
}

}  // namespace

Actions actions_in(const nlohmann::json& settings) {
  Actions actions;
  const auto listed = settings.find("actions");
  if (listed == settings.end() || !listed->is_object()) {
    return actions;
  }
  for (const auto& [kind, names] : listed->items()) {
    if (names.is_array() && std::ranges::all_of(names, &nlohmann::json::is_string)) {
      names.get_to(actions[kind]);
    }
  }
  return actions;
}

std::string action_event(const WebRequest& request, const Actions& actions) {
  const std::string call = request.path.substr(std::string_view("/api/").size());
  const std::size_t slash = call.find('/');  // a name may have more of them
  const std::string kind = call.substr(0, slash);
  const std::string name = slash == std::string::npos ? "" : call.substr(slash + 1);
  const auto names = actions.find(kind);
  if (names == actions.end()) {
    std::vector<std::string> kinds(actions.size());
    std::ranges::transform(actions, kinds.begin(), &Actions::value_type::first);
    throw no_such("kind of action", kind, kinds);
  }
  if (std::ranges::count(names->second, name) == 0) {
    throw no_such(kind, name, names->second);
  }
  const std::string to = request.query.contains("to") ? request.query.at("to") : "toggle";
  if (to != "on" && to != "off" && to != "toggle") {
    throw Refusal(WebResponse::bad_request,
                  Error("to=" + json_text(to) + " is not understood", "use on, off or toggle"));
  }
  return json_text({{"kind", kind}, {"name", name}, {"to", to}});
}

}  // namespace pliant::server
