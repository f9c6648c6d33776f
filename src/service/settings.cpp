#include "service/settings.hpp"

#include <array>

#include "io/picture.hpp"

namespace pliant::service {

std::span<const LimitInfo> limit_table() {
  constexpr int plenty = 10'000'000;
  constexpr int largest_file = 4000;
  static constexpr auto table = std::to_array<LimitInfo>({
      {"upload_megabytes", "--max-upload", &Limits::upload_megabytes, 1, largest_file,
       "Megabytes in one request"},
      {"unpacked_megabytes", "--max-unpacked", &Limits::unpacked_megabytes, 1, plenty,
       "Megabytes that a job's ZIP files unpack to"},
      {"pixels", "--max-pixels", &Limits::pixels, 1, max_picture_side * max_picture_side,
       "Pixels in a posted picture, an atlas page or a frame"},
      {"frames", "--max-frames", &Limits::frames, 1, plenty, "Frames in a result"},
      {"seconds", "--max-seconds", &Limits::seconds, 1, plenty, "Seconds that a job may run"},
      {"memory_megabytes", "--max-memory", &Limits::memory_megabytes, 64, plenty,
       "Megabytes of memory for a job, and again for its ffmpeg"},
      {"result_megabytes", "--max-result", &Limits::result_megabytes, 1, plenty,
       "Megabytes in a result"},
      {"disk_megabytes", "--max-disk", &Limits::disk_megabytes, 1, plenty,
       "Megabytes of all uploads and kept results; a job counts as at least one"},
      {"workers", "--workers", &Limits::workers, 1, 256, "Jobs that run at once"},
      {"queue", "--queue", &Limits::queue, 0, 10'000, "Jobs that wait for a worker"},
      {"keep_seconds", "--keep", &Limits::keep_seconds, 1, plenty,
       "Seconds that a finished job is kept"},
  });
  return table;
}

}  // namespace pliant::service
