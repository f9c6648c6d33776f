// Tells a folder that a process is working in from one that a killed process left behind.
#pragma once

#include <filesystem>
#include <memory>

namespace pliant {

// Held until its last copy goes, or the process ends in any way.
using FolderLock = std::shared_ptr<void>;

// For a folder that was just made. It waits for a process that is looking at it. Null where the
// disk has no locks.
FolderLock lock_new_folder(const std::filesystem::path& folder);

// Null if the folder is locked, is a link or another user's, or if that can't be told.
FolderLock lock_abandoned_folder(const std::filesystem::path& folder);

}  // namespace pliant
