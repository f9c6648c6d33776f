#ifdef _WIN32

#include "system/folder_lock.hpp"
#include "system/win32.hpp"

namespace pliant {

namespace {

// An open folder couldn't be renamed, so the lock is a mutex with the folder's name, which is
// random.
FolderLock lock_by_name(const std::filesystem::path& folder, DWORD patience) {
  const std::wstring name = L"Global\\" + folder.filename().wstring();
  const HANDLE mutex = CreateMutexW(nullptr, FALSE, name.c_str());
  if (mutex == nullptr) {
    return nullptr;
  }
  // The thread that has a mutex could take it again, so one that exists counts as taken.
  const bool is_taken = patience == 0 && GetLastError() == ERROR_ALREADY_EXISTS;
  if (is_taken || WaitForSingleObject(mutex, patience) == WAIT_TIMEOUT) {
    CloseHandle(mutex);
    return nullptr;
  }
  return {mutex, [](HANDLE held) {
            ReleaseMutex(held);
            CloseHandle(held);
          }};
}

}  // namespace

FolderLock lock_new_folder(const std::filesystem::path& folder) {
  return lock_by_name(folder, INFINITE);
}

FolderLock lock_abandoned_folder(const std::filesystem::path& folder) {
  const DWORD kind = GetFileAttributesW(folder.c_str()) &
                     (FILE_ATTRIBUTE_DIRECTORY | FILE_ATTRIBUTE_REPARSE_POINT);
  return kind == FILE_ATTRIBUTE_DIRECTORY ? lock_by_name(folder, 0) : nullptr;
}

}  // namespace pliant

#endif
