// A job's files go with it, so nothing is ever abandoned.
#include "system/folder_lock.hpp"

namespace pliant {

FolderLock lock_new_folder(const std::filesystem::path& /*folder*/) { return nullptr; }

FolderLock lock_abandoned_folder(const std::filesystem::path& /*folder*/) { return nullptr; }

}  // namespace pliant
