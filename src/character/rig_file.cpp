#include "character/rig_file.hpp"

#include <pliant/error.hpp>

namespace pliant {

std::vector<std::byte> rig_file(const RigDraft& draft) {
  std::vector<std::byte> file = write_rig(draft);
  if (file.empty()) {
    throw Error("the baked rig would be larger than 4 GB", "use less art, or smaller art");
  }
  return file;
}

std::vector<std::byte> rig_file(const Rig& rig,
                                std::span<const std::vector<std::byte>> encoded_pages) {
  RigDraft draft = draft_of(rig.data());
  draft.page_bytes.clear();
  for (std::size_t i = 0; i < draft.pages.size(); ++i) {
    draft.pages[i].encoded = append(draft.page_bytes, encoded_pages[i]);
  }
  return rig_file(draft);
}

}  // namespace pliant
