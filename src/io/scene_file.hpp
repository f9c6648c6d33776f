// A scene on disk: its JSON file, and its sounds in sounds/. Its sources are only named.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "character/scene.hpp"

namespace pliant {

Scene load_scene(const std::filesystem::path& document);
Scene scene_from_document(const std::filesystem::path& document, std::string_view text);

// Where one of its sources lies. Throws Error if that is outside its project.
std::filesystem::path source_path(const std::filesystem::path& document, std::string source);

// Replaces the document last, and no sound at all, so the old scene stays whole until the new one
// is. Sounds stay when it no longer plays them, since another scene in the folder may. Nothing is
// written if the scene is as the file has it.
void save_scene(const Scene& scene, const std::filesystem::path& document);

}  // namespace pliant
