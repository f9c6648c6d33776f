#include "system/native/environment.hpp"

namespace pliant {

std::filesystem::path folder_variable(const std::string& name, const std::filesystem::path& usual) {
  const std::string text = text_variable(name);
  return text.empty() ? usual : std::filesystem::path(std::u8string(text.begin(), text.end()));
}

Environment environment_with(const std::string& name, const std::filesystem::path& value) {
  const std::string prefix = name + "=";
  const std::u8string text = value.u8string();
  Environment entries = own_environment();
  std::erase_if(entries, [&](const std::string& entry) { return entry.starts_with(prefix); });
  entries.push_back(prefix + std::string(text.begin(), text.end()));
  return entries;
}

}  // namespace pliant
