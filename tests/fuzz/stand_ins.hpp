// The files and the figure that the fuzzer's inputs refer to.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <pliant/rig.hpp>

#include "formats/import.hpp"
#include "io/layered/archive.hpp"

namespace pliant::fuzz {

// One input can hold several texts. Each after the first follows a line "=== PATH".
struct Bundle {
  std::string first;
  std::map<std::string, std::string> others;
};

Bundle bundle_of(std::string_view input);

Image any_picture(int side = 24);
std::vector<std::byte> any_sound();

// It has the bundle's texts, and every picture and sound that is asked for. The bundle must outlive
// it.
ImportFolder folder_of(const Bundle& bundle);

// It has this stack.xml, and a PNG under every other name.
std::unique_ptr<Archive> archive_with(std::string_view stack);

// A small standing figure on a transparent background, and its rig.
const Image& figure();
const Rig& figure_rig();

}  // namespace pliant::fuzz
