// The files that rigging keeps beside a character. docs/rerigging.md describes them.
#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <string_view>

#include "io/character_folder.hpp"
#include "io/picture.hpp"
#include "rigger/builder/builder.hpp"
#include "rigger/plan_json.hpp"

namespace pliant::rigging {

inline constexpr std::string_view cache_folder = ".cache";

inline constexpr std::string_view manifest_file = "manifest.json";
inline constexpr std::string_view plan_file = "plan.json";
inline constexpr std::string_view overlay_file = "plan.png";
inline constexpr std::string_view report_file = "report.json";
inline constexpr std::string_view review_file = "review.png";

// What a person changed in the plan and its masks, over all runs.
inline constexpr std::string_view corrections_file = "corrections.json";
inline constexpr std::string_view corrected_parts_file = "corrections.png";

// What the last run made, against which edits are told.
inline constexpr std::string_view last_character_file = "generated.character.json";
inline constexpr std::string_view last_plan_file = "generated.plan.json";
inline constexpr std::string_view last_parts_file = "generated.parts.png";

struct ReferenceKind {
  std::string_view name;
  std::string_view file;
  Image References::* image;
};

inline constexpr auto reference_kinds = std::to_array<ReferenceKind>({
    {"flat", "flat.png", &References::flat},
    {"blink", "blink.png", &References::blink},
    {"mouth_closed", "mouth_closed.png", &References::mouth_closed},
});

inline constexpr auto all_files = std::to_array<std::string_view>(
    {character_file_name, manifest_file, plan_file, parts_file_name, overlay_file, report_file,
     review_file, corrections_file, corrected_parts_file, last_character_file, last_plan_file,
     last_parts_file, reference_kinds[0].file, reference_kinds[1].file, reference_kinds[2].file});

inline bool is_there(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

inline bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b) {
  std::error_code ignored;
  return std::filesystem::equivalent(a, b, ignored);
}

inline ExtraFile picture_file(std::string_view name, const Image& picture) {
  const Bytes file = encode_png(picture);
  return {std::string(name), {reinterpret_cast<const char*>(file.data()), file.size()}};
}

}  // namespace pliant::rigging
