#include "server/desktop.hpp"

namespace pliant {

std::filesystem::path share_folder() { return program_folder().parent_path() / "share" / "pliant"; }

}  // namespace pliant
