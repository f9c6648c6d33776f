#include "io/native/ffmpeg.hpp"

#include <system_error>
#include <utility>

#include <pliant/error.hpp>

#include "io/files.hpp"

namespace pliant {

std::unique_ptr<Process> start_ffmpeg(std::vector<std::string> arguments,
                                      std::string_view purpose) {
  arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-loglevel", "error"});
  try {
    return std::make_unique<Process>(Command{.arguments = std::move(arguments)});
  } catch (const std::system_error& failure) {
    if (failure.code() == std::errc::no_such_file_or_directory) {
      throw Error(std::string(purpose) + " needs ffmpeg, which is not on the PATH",
                  "install it with `sudo apt install ffmpeg`, `brew install ffmpeg` or "
                  "`winget install ffmpeg`, or from https://ffmpeg.org/download.html");
    }
    throw Error("ffmpeg can't be started (" + failure.code().message() + ")",
                "check that `ffmpeg -version` works");
  }
}

std::string file_argument(const std::filesystem::path& path) { return "file:" + path_text(path); }

std::vector<std::string> sound_input(const std::filesystem::path& path) {
  // Those that hold their own sound. Playlists and the like would have ffmpeg open other files.
  constexpr const char* sound_containers =
      "aac,ac3,aiff,amr,ape,asf,au,avi,caf,dts,eac3,flac,flv,matroska,mov,mp3,mpc,mpc8,mpeg,mpegts,"
      "nistsphere,ogg,tak,tta,voc,w64,wav,wv";

  return {"-protocol_whitelist", "file", "-format_whitelist",
          sound_containers,      "-i",   file_argument(path)};
}

}  // namespace pliant
