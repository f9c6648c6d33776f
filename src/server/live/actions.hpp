// The calls that a stream deck makes: /api/KIND/NAME.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "server/server.hpp"

namespace pliant::server {

// The names of each kind, as the studio lists them in its settings.
using Actions = std::map<std::string, std::vector<std::string>>;

// What is not a list of names is left out.
Actions actions_in(const nlohmann::json& settings);

// The event that the request asks for. Throws a Refusal that lists what there is.
std::string action_event(const WebRequest& request, const Actions& actions);

}  // namespace pliant::server
