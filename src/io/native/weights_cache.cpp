// Keeps the weights in the user's cache.
#include <format>
#include <mutex>

#include "io/model/backbone.hpp"
#include "io/model/weights.hpp"
#include "io/native/download.hpp"
#include "system/native/environment.hpp"

namespace pliant {

namespace fs = std::filesystem;

fs::path weights_cache() {
  return folder_variable("PLIANT_CACHE", cache_folder() / "pliant") / "models" / "dinov2-small";
}

Bytes cached_weights(const std::function<void(float)>& progress, std::vector<std::string>& notes) {
  // The characters of a cast wait for one download.
  static std::mutex turn;
  const std::scoped_lock lock(turn);
  const fs::path file = weights_cache() / weights_name;
  std::error_code ignored;
  if (fs::exists(file, ignored)) {
    Bytes weights = read_file(file);
    const std::string fault = fault_of_weights(weights);
    if (fault.empty()) {
      return weights;
    }
    notes.push_back(std::format("{} {}, and is fetched again", path_text(file), fault));
  }
  const std::string address =
      std::format("{}/{}/resolve/{}/{}", text_variable("HF_ENDPOINT", "https://huggingface.co"),
                  weights_repository, weights_revision, weights_name);
  Bytes weights = download(address, weights_size, progress);
  if (const std::string fault = fault_of_weights(weights); !fault.empty()) {
    throw Error(fault, "try again, or name a folder that holds it with --model").about(address);
  }
  try {
    fs::create_directories(file.parent_path(), ignored);
    write_file(file, weights, Overwrite::yes);
  } catch (const Error& error) {
    notes.push_back(std::string("the model will be downloaded again next time: ") + error.what());
  }
  return weights;
}

}  // namespace pliant
