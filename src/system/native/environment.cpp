#include "system/native/environment.hpp"

#include "system/path_text.hpp"

namespace pliant {

std::filesystem::path folder_variable(const std::string& name, const std::filesystem::path& usual) {
  const std::string text = text_variable(name);
  return text.empty() ? usual : path_from_text(text);
}

Environment environment_with(const std::string& name, const std::filesystem::path& value) {
  const std::string prefix = name + "=";
  Environment entries = own_environment();
  std::erase_if(entries, [&](const std::string& entry) { return entry.starts_with(prefix); });
  entries.push_back(prefix + path_text(value));
  return entries;
}

}  // namespace pliant
