#include "io/renpy/imports.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "io/files.hpp"
#include "io/renpy/plugin.hpp"

namespace pliant::renpy {
namespace {

// Each line without its comment and its blanks.
std::vector<std::string> code_lines(const std::string& script) {
  std::vector<std::string> lines;
  for (const auto line : script | std::views::split('\n')) {
    std::string& code = lines.emplace_back(line.begin(), std::ranges::find(line, '#'));
    std::erase_if(code, [](char c) { return c == ' ' || c == '\t' || c == '\r'; });
  }
  return lines;
}

bool imports_rigging(const std::string& code) {
  return code.find("import") != std::string::npos &&
         code.find("renpy_rigging") != std::string::npos;
}

bool adds_to_python_path(const std::string& code) {
  constexpr auto ways = std::to_array<std::string_view>(
      {"sys.path.insert(", "sys.path.append(", "sys.path.extend(",
       "sys.path+=", "sys.path=", "sys.path[", "addsitedir(", "add_python_directory("});
  return std::ranges::any_of(
      ways, [&](std::string_view way) { return code.find(way) != std::string::npos; });
}

}  // namespace

std::string script_that_finds_rigging(const std::filesystem::path& game) {
  bool is_imported = false;
  std::string finder;
  for (const std::string& file : files_under(game)) {
    if (file.ends_with(".rpy") || file.ends_with(".rpym") || file.ends_with("_ren.py")) {
      const std::vector<std::string> lines = code_lines(read_text(game / path_from_text(file)));
      is_imported |= std::ranges::any_of(lines, imports_rigging);
      if (finder.empty() && std::ranges::any_of(lines, adds_to_python_path)) {
        finder = file;
      }
    }
  }
  return is_imported ? finder : "";
}

}  // namespace pliant::renpy
