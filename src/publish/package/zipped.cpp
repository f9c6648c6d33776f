#include <zip.h>

#include <memory>

#include "publish/package/package.hpp"

namespace pliant {
namespace {

// In the high half of an entry's attributes, as Unix's stat() gives them.
constexpr zip_uint32_t plain_mode = 0100644;
constexpr zip_uint32_t program_mode = 0100755;
constexpr zip_uint16_t first_dos_date = (1 << 5) | 1;  // 1 January 1980
constexpr zip_uint32_t deflate_level = 6;              // the usual 9 takes far longer, for little

void require_zipped(bool is_done) {
  if (!is_done) {
    throw Error("the zip can't be made", "free some memory, and try again");
  }
}

void add_zip_entry(zip_t* zip, const std::string& name, const PackageFile& file) {
  zip_source_t* source = zip_source_buffer(zip, file.bytes.data(), file.bytes.size(), 0);
  const zip_int64_t index = zip_file_add(zip, name.c_str(), source, ZIP_FL_ENC_GUESS);
  if (index < 0) {
    zip_source_free(source);
  }
  const zip_uint32_t mode = file.is_program ? program_mode : plain_mode;
  require_zipped(index >= 0 &&
                 zip_file_set_external_attributes(zip, index, 0, ZIP_OPSYS_UNIX, mode << 16) == 0 &&
                 zip_file_set_dostime(zip, index, 0, first_dos_date, 0) == 0 &&
                 zip_set_file_compression(zip, index, ZIP_CM_DEFLATE, deflate_level) == 0);
}

Bytes bytes_of_source(zip_source_t* source) {
  zip_stat_t facts;
  require_zipped(zip_source_stat(source, &facts) == 0 && zip_source_open(source) == 0);
  Bytes bytes(facts.size);
  const zip_int64_t count = zip_source_read(source, bytes.data(), bytes.size());
  zip_source_close(source);
  require_zipped(count == std::ssize(bytes));
  return bytes;
}

}  // namespace

Bytes zipped(std::span<const PackageFile> files, const std::string& folder) {
  const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> memory(
      zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
  std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
      zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr), zip_discard);
  require_zipped(zip != nullptr);
  zip_source_keep(memory.get());  // the archive frees it too
  for (const PackageFile& file : files) {
    add_zip_entry(zip.get(), folder + '/' + file.path, file);
  }
  zip_t* const closing = zip.release();
  if (zip_close(closing) != 0) {
    zip.reset(closing);
    require_zipped(false);
  }
  return bytes_of_source(memory.get());
}

}  // namespace pliant
