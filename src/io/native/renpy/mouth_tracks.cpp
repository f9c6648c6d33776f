// Python in Ren'Py can't decode a voice file, so the export listens to each beforehand.
#include <cmath>
#include <set>

#include "character/text.hpp"
#include "io/files.hpp"
#include "io/native/renpy/game_files.hpp"
#include "io/parallel.hpp"
#include "io/sound/mouth_track.hpp"

namespace pliant::renpy {
namespace {

namespace fs = std::filesystem;

constexpr double lips_per_second = 50;

// No character's folder has a dot in its name.
std::string track_path(const std::string& voice) {
  return std::string(renpy_folder) + "/mouth.tracks/" + lower_case(voice) + ".mouth";
}

bool has_current_track(const fs::path& game, const std::string& voice) {
  std::error_code code;
  const auto made = fs::last_write_time(game / path_from_text(track_path(voice)), code);
  return !code && made >= fs::last_write_time(game / path_from_text(voice), code);
}

// For each moment, how open and how wide, from 0 to 254.
Bytes track_bytes(const MouthTrack& track) {
  Bytes bytes;
  for (int frame = 0; frame <= track.duration * lips_per_second; ++frame) {
    const auto lips = track.at(frame / lips_per_second);
    bytes.push_back(static_cast<std::byte>(std::lround(lips.open * 254)));
    bytes.push_back(static_cast<std::byte>(std::lround((lips.shape + 1) * 127)));
  }
  return bytes;
}

}  // namespace

void add_mouth_tracks(const fs::path& game, const std::vector<std::string>& files,
                      const GameFacts& facts, Exported& exported) {
  std::vector<std::string> voices;
  std::set<std::string> tracked;  // Ren'Py takes names that differ in letter case for one
  for (const std::string& file : files) {
    const bool is_own = file.starts_with(std::string(renpy_folder) + "/");
    if (!is_own && is_voice_file(file, facts) && tracked.insert(track_path(file)).second &&
        !has_current_track(game, file)) {
      voices.push_back(file);
    }
  }
  std::vector<Bytes> tracks(voices.size());
  std::vector<std::string> faults(voices.size());
  for_each_in_parallel(voices.size(), [&](std::size_t i) {
    try {
      tracks[i] = track_bytes(read_mouth_track(game / path_from_text(voices[i])));
    } catch (const Error& error) {
      faults[i] = error.what();
    }
  });
  for (std::size_t i = 0; i < voices.size(); ++i) {
    if (faults[i].empty()) {
      exported.files.push_back({track_path(voices[i]), std::move(tracks[i])});
    }
  }
  std::erase(faults, "");
  if (!faults.empty()) {
    exported.notes.push_back("mouths follow the text for " + std::to_string(faults.size()) +
                             " of the voice files, such as " + faults.front());
  }
}

}  // namespace pliant::renpy
