// Preloaded into a program, this ends it or fills its disk at an exact step of a save.
//
//   FAULT_UNDER  only calls on paths that start with this count
//   FAULT_LOG    a file that gets the name of each such call; none counts until it exists
//   FAULT_CALL   which call to wait for, and FAULT_AT for which of them, from 1
//   FAULT_KIND   "kill", or "full": from then on, whatever needs room fails
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static atomic_int calls_seen;
static atomic_bool is_full;

// ffmpeg is to run as usual.
__attribute__((constructor)) static void spare_children(void) { unsetenv("LD_PRELOAD"); }

static const char* setting(const char* name) {
  const char* value = getenv(name);
  return value != NULL ? value : "";
}

// True if the call is to fail.
static bool meets_fault(const char* call, const char* path, bool needs_room) {
  if (strncmp(path, setting("FAULT_UNDER"), strlen(setting("FAULT_UNDER"))) != 0) {
    return false;
  }
  const int log = open(setting("FAULT_LOG"), O_WRONLY | O_APPEND);
  if (log < 0) {
    return false;
  }
  dprintf(log, "%s\n", call);
  close(log);
  if (strcmp(call, setting("FAULT_CALL")) == 0 && ++calls_seen == atoi(setting("FAULT_AT"))) {
    if (strcmp(setting("FAULT_KIND"), "kill") == 0) {
      raise(SIGKILL);
    }
    is_full = true;
  }
  if (is_full && needs_room) {
    errno = ENOSPC;
    return true;
  }
  return false;
}

static bool file_meets_fault(const char* call, int file, bool needs_room) {
  char name[32];
  char path[PATH_MAX] = "";
  snprintf(name, sizeof name, "/proc/self/fd/%d", file);
  return readlink(name, path, sizeof path - 1) > 0 && meets_fault(call, path, needs_room);
}

// The fault comes halfway through.
size_t fwrite(const void* data, size_t size, size_t count, FILE* file) {
  const size_t half = REAL(fwrite)(data, size, count / 2, file);
  fflush(file);
  if (file_meets_fault("write", fileno(file), true)) {
    return half;
  }
  return half + REAL(fwrite)((const char*)data + half * size, size, count - half, file);
}

// Nothing here cuts the power, so it needn't wait for the disk.
int fsync(int file) { return file_meets_fault("fsync", file, true) ? -1 : 0; }

int mkdir(const char* path, mode_t mode) {
  return meets_fault("mkdir", path, access(path, F_OK) != 0) ? -1 : REAL(mkdir)(path, mode);
}

int link(const char* from, const char* to) {
  return meets_fault("link", to, true) ? -1 : REAL(link)(from, to);
}

int rename(const char* from, const char* to) {
  return meets_fault("rename", to, access(to, F_OK) != 0) ? -1 : REAL(rename)(from, to);
}

int remove(const char* path) {
  meets_fault("unlink", path, false);
  return REAL(remove)(path);
}

int unlinkat(int folder, const char* path, int flags) {
  file_meets_fault("unlink", folder, false);
  return REAL(unlinkat)(folder, path, flags);
}
