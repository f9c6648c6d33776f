#include "character/limits.hpp"

namespace pliant {

std::string Limit::cause() const {
  std::string digits = std::to_string(most);
  for (std::size_t end = digits.size(); end > 3; end -= 3) {
    digits.insert(end - 3, ",");
  }
  return "has more than " + digits + " " + std::string(things);
}

void Limit::require(std::uint64_t count) const {
  if (count > most) {
    throw Error(cause(), std::string(remedy));
  }
}

}  // namespace pliant
