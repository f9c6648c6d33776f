// The elements of an XML file, read by io/native or io/browser.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "character/limits.hpp"

namespace pliant {

// Deeper elements are left out. Layers that nest so deep are refused before any is missed.
inline constexpr std::size_t max_xml_depth = max_nesting + 4;

// Text that was not valid Unicode keeps its bytes.
struct XmlElement {
  std::string name;
  std::map<std::string, std::string> attributes;
  std::vector<XmlElement> children;
};

struct ParsedXml {
  XmlElement root;
  std::string fault;  // empty if the file is sound
};

ParsedXml parse_xml(std::span<const std::byte> file);

}  // namespace pliant
