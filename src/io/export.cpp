#include "io/export.hpp"

#include <map>

#include "character/text.hpp"
#include "io/folder/batch.hpp"
#include "io/folder/paths.hpp"
#include "io/parallel.hpp"
#include "io/picture.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;

Bytes exported_bytes(const Image& picture) { return encode_png(picture); }
Bytes exported_bytes(const Bytes& bytes) { return bytes; }
Bytes exported_bytes(const std::string& text) {
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

// Most disks would take them for one file. That does no harm if a document has only spelled one
// file in two ways.
void require_distinct(const Exported& exported, const fs::path& folder) {
  std::map<std::string, const ExportedFile*> files;  // by their paths in lower case
  for (const ExportedFile& file : exported.files) {
    const ExportedFile& first = *files.emplace(lower_case(file.path), &file).first->second;
    if (&first != &file && first.content != file.content) {
      throw Error(in_quotes(first.path) + " and " + in_quotes(file.path) + " would be one file",
                  "rename what either is called after")
          .about(path_text(folder));
    }
  }
}

}  // namespace

void save_exported(const Exported& exported, const fs::path& folder, Overwrite overwrite,
                   const std::vector<std::string>& stale) {
  require_distinct(exported, folder);
  Batch batch = about_file(folder, [&] { return Batch(folder, overwrite); });
  for (const ExportedFile& file : exported.files) {
    batch.add(spelling_in(folder, file.path));
  }
  for_each_in_parallel(exported.files.size(), [&](std::size_t i) {
    batch.write(i, std::visit([](const auto& content) { return exported_bytes(content); },
                              exported.files[i].content));
  });
  for (const std::string& path : stale) {
    batch.remove(spelling_in(folder, path));
  }
  batch.commit();
}

}  // namespace pliant
