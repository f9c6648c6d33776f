// The service's description, in OpenAPI 3.1.
#pragma once

#include <string>

#include "service/settings.hpp"

namespace pliant::service {

// openapi.json beside this file, completed from the tables of fields, formats and limits.
std::string openapi_text(const Settings& settings);

}  // namespace pliant::service
