// What the names of pictures say about how they belong together.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace pliant::rigging {

inline constexpr std::string_view word_breaks = " ._-";

// In lower case.
std::string stem_of(const std::filesystem::path& path);

std::vector<std::string> words_of(std::string_view text);

// Whether `stem` is `start`, one of `breaks`, and more.
bool extends(std::string_view stem, std::string_view start, std::string_view breaks);

// Whether it is called `STEM NAME` or `STEM.NAME`, which alone makes it a sibling.
bool is_named_after(const std::filesystem::path& picture, const std::filesystem::path& original);

// What its name adds to the original's, or else the words that differ.
std::string sibling_name(const std::filesystem::path& path, const std::filesystem::path& original);

// The one whose name starts all the others', or else the first.
std::filesystem::path original_among(const std::vector<std::filesystem::path>& pictures);

}  // namespace pliant::rigging
