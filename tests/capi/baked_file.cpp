#include "capi/baked_file.h"

#include <map>

#include "io/source.hpp"
#include "support/paths.hpp"

const void* baked_file(const char* name, size_t* size) {
  static std::map<std::string, pliant::Bytes> files;
  pliant::Bytes& file = files[name];
  if (file.empty()) {
    file = pliant::encode_baked(pliant::load_baked(pliant::source_path("tests/capi") / name));
  }
  *size = file.size();
  return file.data();
}
