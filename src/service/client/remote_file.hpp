// Puts a service's result where a local render would have.
#pragma once

#include "service/client/client.hpp"

namespace pliant::service {

// As render_to_file(). It chooses the form's format and name by `output`.
std::vector<std::string> render_to_file_remotely(RemoteRender render,
                                                 const std::filesystem::path& output,
                                                 Overwrite overwrite);

}  // namespace pliant::service
