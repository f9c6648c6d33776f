#include "service/inside/sandbox.hpp"

#ifdef __linux__

#include <dlfcn.h>
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <zip.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <fstream>
#include <vector>

#include <pliant/error.hpp>

#include "io/model/backbone.hpp"
#include "system/native/environment.hpp"

namespace pliant::service {
namespace {

namespace fs = std::filesystem;

// The kernel's interface, which the headers that we build with are too old to have.
namespace landlock {

constexpr long create_ruleset = 444;
constexpr long add_rule = 445;
constexpr long restrict_self = 446;
constexpr unsigned ask_version = 1;
constexpr int path_rule = 1;

constexpr std::uint64_t execute = 1 << 0;
constexpr std::uint64_t write_file = 1 << 1;
constexpr std::uint64_t read_file = 1 << 2;
constexpr std::uint64_t read_folder = 1 << 3;
constexpr std::uint64_t remove = 1 << 4 | 1 << 5;
constexpr std::uint64_t make = 1 << 7 | 1 << 8;  // folders and ordinary files
constexpr std::uint64_t move = 1 << 13;          // from version 2
constexpr std::uint64_t truncate = 1 << 14;      // from version 3

struct Ruleset {
  std::uint64_t files = 0;
  std::uint64_t network = 0;  // from version 4: binding and connecting
  std::uint64_t scopes = 0;   // from version 6: others' abstract sockets, and signals to others
};

struct [[gnu::packed]] PathRule {
  std::uint64_t allowed = 0;
  std::int32_t file = 0;
};

Ruleset everything_in(int version) {
  const int file_rights = version >= 3 ? 15 : 12 + version;
  return {(1U << file_rights) - 1, version >= 4 ? 3U : 0U, version >= 6 ? 3U : 0U};
}

}  // namespace landlock

// Not all of /usr, where hosts keep applications and their secrets.
std::vector<fs::path> software_for(const fs::path& ffmpeg) {
  std::vector<fs::path> places = {"/bin",     "/lib",       "/lib64",        "/usr/bin",
                                  "/usr/lib", "/usr/lib64", "/usr/local/lib"};
  // ONNX Runtime, which is loaded later, lies beside our other libraries.
  if (Dl_info library; dladdr(zip_libzip_version(), &library) != 0) {
    places.push_back(fs::path(library.dli_fname).parent_path());
  }
  for (const fs::path& folder : folders_variable("LD_LIBRARY_PATH")) {
    places.push_back(folder);
  }
  std::error_code none;
  if (const fs::path program = fs::canonical(ffmpeg, none); !none) {
    places.push_back(program);
    places.push_back(program.parent_path().parent_path() / "lib");
  }
  return places;
}

void restrict_files(int version, const fs::path& model, const fs::path& ffmpeg) {
  const landlock::Ruleset handled = landlock::everything_in(version);
  const int rules =
      static_cast<int>(syscall(landlock::create_ruleset, &handled, sizeof handled, 0));
  const auto allow = [&](const fs::path& path, std::uint64_t rights) {
    std::error_code ignored;
    rights &= handled.files & ~(fs::is_directory(path, ignored) ? 0 : landlock::read_folder);
    const landlock::PathRule rule = {rights, open(path.c_str(), O_PATH | O_CLOEXEC)};
    if (rule.file >= 0) {
      syscall(landlock::add_rule, rules, landlock::path_rule, &rule, 0);
      close(rule.file);
    }
  };
  constexpr std::uint64_t read = landlock::read_file | landlock::read_folder;
  allow(".", read | landlock::write_file | landlock::remove | landlock::make | landlock::move |
                 landlock::truncate);
  allow("/dev/null", read | landlock::write_file);
  for (const char* facts : {"/dev/urandom", "/etc/ld.so.cache", "/proc/cpuinfo", "/proc/meminfo",
                            "/sys/devices/system/cpu"}) {
    allow(facts, read);
  }
  if (!model.empty()) {
    allow(model / weights_name, read);
  }
  for (const fs::path& place : software_for(ffmpeg)) {
    allow(place, read | landlock::execute);
  }
  if (syscall(landlock::restrict_self, rules, 0) != 0) {
    throw Error("the job can't be sandboxed", "tell the service's host");
  }
  close(rules);
}

// Landlock lets UDP through. io_uring could make a socket without this system call.
void forbid_sockets() {
#ifdef __aarch64__
  constexpr unsigned machine = AUDIT_ARCH_AARCH64;
#else
  constexpr unsigned machine = AUDIT_ARCH_X86_64;
#endif
  constexpr unsigned io_uring_setup = 425;
  constexpr unsigned first_of_x32 = 0x40000000;
  auto steps = std::to_array<sock_filter>({
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, arch)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, machine, 0, 5),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, first_of_x32, 3, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_socket, 2, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, io_uring_setup, 1, 0),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
  });
  const sock_fprog filter = {steps.size(), steps.data()};
  prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
}

}  // namespace

int landlock_version() {
  const long version = syscall(landlock::create_ruleset, nullptr, 0, landlock::ask_version);
  return version > 0 ? static_cast<int>(version) : 0;
}

void enter_sandbox(const fs::path& model, const fs::path& ffmpeg) {
  prctl(PR_SET_NAME, "pliant-job");
  // If the machine runs out of memory, the kernel takes a job and not the service.
  std::ofstream("/proc/self/oom_score_adj") << 1000;
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  if (const int version = landlock_version(); version > 0) {
    restrict_files(version, model, ffmpeg);
  }
  forbid_sockets();
}

}  // namespace pliant::service

#else

// Other systems give a job only the limits that its process is started with.
namespace pliant::service {

int landlock_version() { return 0; }

void enter_sandbox(const std::filesystem::path& /*model*/,
                   const std::filesystem::path& /*ffmpeg*/) {}

}  // namespace pliant::service

#endif
