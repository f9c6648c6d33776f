// parity_driver FOLDER: bakes hero.pliant and coat.pliant into the folder, plays the script on
// those files, and prints each frame's hash. The wasm and Python tests compare theirs with these.
#include <iostream>

#include "io/source.hpp"
#include "parity/run.hpp"

namespace pliant::parity {
namespace {

Rig baked_into(const std::filesystem::path& folder, const std::string& name) {
  const Bytes file = encode_baked(bake(read_character(name)));
  write_file(folder / (name + ".pliant"), file, Overwrite::yes);
  return Rig::load(file).value();
}

void print_hashes(const std::filesystem::path& folder) {
  const Run result = run(read_script(), baked_into(folder, "hero"), baked_into(folder, "coat"));
  for (const std::uint32_t hash : result.hashes) {
    std::cout << hash << '\n';
  }
}

}  // namespace
}  // namespace pliant::parity

int main(int count, char** arguments) {
  if (count != 2) {
    std::cerr << "Usage: parity_driver FOLDER\n";
    return 2;
  }
  try {
    pliant::parity::print_hashes(arguments[1]);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
  return 0;
}
