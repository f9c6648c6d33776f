#ifdef _WIN32

#include "system/win32.hpp"

namespace pliant::win32 {

std::wstring wide(std::string_view text) {
  const int size = static_cast<int>(text.size());
  std::wstring result(text.size(), L'\0');
  result.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, result.data(), size));
  return result;
}

std::string narrow(std::wstring_view text) {
  constexpr int most_bytes_each = 3;
  const int size = static_cast<int>(text.size());
  std::string result(text.size() * most_bytes_each, '\0');
  result.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), size, result.data(),
                                    size * most_bytes_each, nullptr, nullptr));
  return result;
}

}  // namespace pliant::win32

#endif
