// The files of build/web that cmake/web.cmake compiles into the program.
#pragma once

#include <string_view>

namespace pliant {

// With %PLACES% to fill.
std::string_view viewer_html();

std::string_view player_wasm();

}  // namespace pliant
