// The JSON that passes through the relay.
#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "server/server.hpp"

namespace pliant::server {

// Throws a Refusal unless the text is one object of at most that many kilobytes.
nlohmann::json parse_object(std::string_view text, std::size_t most_kilobytes);

// Broken UTF-8, as a file's name may have, is replaced.
std::string json_text(const nlohmann::json& value);

WebResponse json_answer(std::string text);

// Throws a Refusal if the request has none, or an empty one.
const std::string& required_parameter(const WebRequest& request, const std::string& name);

}  // namespace pliant::server
