// ZIP through libzip.
#include <zip.h>

#include <algorithm>
#include <optional>

#include "io/layered/archive.hpp"

namespace pliant {
namespace {

class LibzipArchive : public Archive {
 public:
  explicit LibzipArchive(zip_t* zip) : zip_(zip, zip_discard) {}

  bool has(const std::string& name) const override {
    return zip_name_locate(zip_.get(), name.c_str(), 0) >= 0;
  }

  // It grows with what is really there, up to the size that the archive claims.
  Unpacked unpack(const std::string& name, std::size_t limit) const override {
    const auto [entry, size] = open(name);
    if (!size) {
      return {.fault = Unpacked::missing};
    }
    if (*size > limit) {
      return {.fault = Unpacked::too_large};
    }
    Bytes bytes;
    Bytes chunk(1 << 16);
    while (true) {
      const zip_int64_t count = entry ? zip_fread(entry.get(), chunk.data(), chunk.size()) : -1;
      if (count < 0 || bytes.size() + count > *size) {
        return {.fault = Unpacked::damaged};
      }
      if (count == 0) {
        return {std::move(bytes)};
      }
      bytes.insert(bytes.end(), chunk.begin(), chunk.begin() + count);
    }
  }

  EntryHead head(const std::string& name, std::size_t count) const override {
    const auto [entry, size] = open(name);
    Bytes bytes(count);
    bytes.resize(std::max<zip_int64_t>(entry ? zip_fread(entry.get(), bytes.data(), count) : 0, 0));
    return {size.value_or(0), std::move(bytes)};
  }

 private:
  struct Opened {
    std::unique_ptr<zip_file_t, decltype(&zip_fclose)> entry = {nullptr, zip_fclose};
    std::optional<std::uint64_t> size;  // none if there is no such entry
  };

  Opened open(const std::string& name) const {
    zip_int64_t index = zip_name_locate(zip_.get(), name.c_str(), ZIP_FL_ENC_RAW);
    index = index >= 0 ? index : zip_name_locate(zip_.get(), name.c_str(), ZIP_FL_NOCASE);
    zip_stat_t facts;
    if (index < 0 || zip_stat_index(zip_.get(), index, 0, &facts) != 0) {
      return {};
    }
    return {{zip_fopen_index(zip_.get(), index, 0), zip_fclose}, facts.size};
  }

  std::unique_ptr<zip_t, decltype(&zip_discard)> zip_;
};

}  // namespace

std::unique_ptr<Archive> open_archive(std::span<const std::byte> file) {
  zip_source_t* source = zip_source_buffer_create(file.data(), file.size(), 0, nullptr);
  zip_t* zip = source == nullptr ? nullptr : zip_open_from_source(source, ZIP_RDONLY, nullptr);
  if (zip == nullptr) {
    zip_source_free(source);
    return nullptr;
  }
  return std::make_unique<LibzipArchive>(zip);
}

}  // namespace pliant
