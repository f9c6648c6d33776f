#ifdef _WIN32

#include <algorithm>
#include <atomic>

#include "system/native/process.hpp"
#include "system/win32.hpp"

namespace pliant {
namespace {

namespace fs = std::filesystem;
using win32::Handle;

constexpr DWORD pipe_size = 1 << 20;
constexpr UINT terminated_status = 128 + 15;  // as after SIGTERM

void require_done(bool succeeded) {
  if (!succeeded) {
    throw std::system_error(win32::last_failure());
  }
}

Handle required(HANDLE made) {
  Handle handle = win32::owned(made);
  require_done(handle != nullptr);
  return handle;
}

Handle open_inheritable(const std::wstring& name, DWORD access) {
  SECURITY_ATTRIBUTES inheritable = {sizeof inheritable, nullptr, TRUE};
  return required(
      CreateFileW(name.c_str(), access, win32::share_all, &inheritable, OPEN_EXISTING, 0, nullptr));
}

// Our end of a pipe, with at most one transfer under way. Only a named pipe can be waited for.
class PipeEnd {
 public:
  PipeEnd() = default;
  PipeEnd(const PipeEnd&) = delete;
  PipeEnd& operator=(const PipeEnd&) = delete;
  ~PipeEnd() { close(); }

  // Returns the other end.
  Handle open() {
    static std::atomic<unsigned> count = 0;
    const std::wstring name = LR"(\\.\pipe\pliant-)" + std::to_wstring(GetCurrentProcessId()) +
                              L"-" + std::to_wstring(count++);
    event_ = required(CreateEventW(nullptr, TRUE, FALSE, nullptr));
    pipe_ = required(CreateNamedPipeW(
        name.c_str(), PIPE_ACCESS_DUPLEX | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_REJECT_REMOTE_CLIENTS, 1, pipe_size, pipe_size, 0, nullptr));
    return open_inheritable(name, GENERIC_READ | GENERIC_WRITE);
  }

  void close() {
    if (DWORD count = 0; is_busy_) {
      CancelIoEx(pipe_.get(), &transfer_);
      GetOverlappedResult(pipe_.get(), &transfer_, &count, TRUE);
    }
    is_busy_ = false;
    pipe_.reset();
  }

  bool is_open() const { return pipe_ != nullptr; }

  // Set when the transfer is over. Null if there is none.
  HANDLE event() const { return is_busy_ ? event_.get() : nullptr; }

  // These two do nothing while a transfer is under way.
  void start_reading() {
    if (is_open() && !is_busy_) {
      buffer_.resize(1 << 16);
      note_start(ReadFile(pipe_.get(), buffer_.data(), buffer_.size(), nullptr, new_transfer()));
    }
  }

  void start_writing(std::span<const std::byte> bytes) {
    if (is_open() && !is_busy_) {
      const auto* first = reinterpret_cast<const char*>(bytes.data());
      buffer_.assign(first, first + std::min<std::size_t>(bytes.size(), pipe_size));
      note_start(WriteFile(pipe_.get(), buffer_.data(), buffer_.size(), nullptr, new_transfer()));
    }
  }

  // The bytes of the transfer, once it is over. It closes if the other end has.
  std::optional<std::span<const char>> finish() {
    if (!is_busy_ || WaitForSingleObject(event_.get(), 0) != WAIT_OBJECT_0) {
      return std::nullopt;
    }
    is_busy_ = false;
    DWORD count = 0;
    if (!GetOverlappedResult(pipe_.get(), &transfer_, &count, FALSE)) {
      close();
    }
    return std::span(buffer_).first(count);
  }

 private:
  OVERLAPPED* new_transfer() {
    transfer_ = {};
    transfer_.hEvent = event_.get();
    return &transfer_;
  }

  void note_start(bool is_done) {
    is_busy_ = is_done || GetLastError() == ERROR_IO_PENDING;
    if (!is_busy_) {
      close();
    }
  }

  Handle pipe_;
  Handle event_;
  OVERLAPPED transfer_ = {};
  std::vector<char> buffer_;
  bool is_busy_ = false;
};

// A program gets one line, which its C library splits again. To that, backslashes are special only
// before a quote.
std::wstring quoted_argument(const std::wstring& argument) {
  if (!argument.empty() && argument.find_first_of(L" \t\n\v\"") == argument.npos) {
    return argument;
  }
  std::wstring text = L"\"";
  std::size_t backslashes = 0;
  for (const wchar_t letter : argument) {
    if (letter == L'"') {
      text.append(backslashes + 1, L'\\');
    }
    backslashes = letter == L'\\' ? backslashes + 1 : 0;
    text += letter;
  }
  return text.append(backslashes, L'\\') + L'"';
}

std::wstring command_line(const std::vector<std::string>& arguments) {
  std::wstring line;
  for (const std::string& argument : arguments) {
    line += (line.empty() ? L"" : L" ") + quoted_argument(win32::wide(argument));
  }
  return line;
}

// Left to itself, Windows would look in the current folder first.
fs::path program_named(const std::string& name) {
  const fs::path path = win32::wide(name);
  fs::path file = path.has_parent_path() ? path : find_program(name);
  if (file.empty()) {
    throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
  }
  return file;
}

fs::path shell_program() {
  std::wstring folder(MAX_PATH, L'\0');
  folder.resize(GetSystemDirectoryW(folder.data(), MAX_PATH));
  return fs::path(folder) / "cmd.exe";
}

std::wstring environment_block(const Environment& environment) {
  std::wstring block;
  for (const std::string& entry : environment) {
    block += win32::wide(entry) + L'\0';
  }
  return block + L'\0';
}

// All that a program starts is in its job too, and ends when our handle of the job closes.
Handle create_job(const std::optional<ProcessLimits>& limits) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION rules = {};
  DWORD& flags = rules.BasicLimitInformation.LimitFlags;
  flags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  if (limits) {
    flags |= JOB_OBJECT_LIMIT_PROCESS_MEMORY | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    rules.ProcessMemoryLimit = limits->memory_bytes;
  }
  Handle job = required(CreateJobObjectW(nullptr, nullptr));
  require_done(
      SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &rules, sizeof rules));
  return job;
}

bool has_processes(HANDLE job) {
  JOBOBJECT_BASIC_ACCOUNTING_INFORMATION counts = {};
  QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &counts, sizeof counts,
                            nullptr);
  return counts.ActiveProcesses > 0;
}

// It inherits the streams, and not the pipes that other threads are making for other programs.
PROCESS_INFORMATION start_suspended(const fs::path& program, std::wstring line,
                                    const Command& command, std::array<HANDLE, 3> streams) {
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<std::byte> room(size);
  auto* attributes = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(room.data());
  require_done(InitializeProcThreadAttributeList(attributes, 1, 0, &size));
  const std::shared_ptr<void> owner(attributes, DeleteProcThreadAttributeList);
  require_done(UpdateProcThreadAttribute(attributes, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                         streams.data(), sizeof streams, nullptr, nullptr));
  STARTUPINFOEXW start = {{.cb = sizeof start,
                           .dwFlags = STARTF_USESTDHANDLES,
                           .hStdInput = streams[0],
                           .hStdOutput = streams[1],
                           .hStdError = streams[2]},
                          attributes};
  std::wstring variables = command.environment ? environment_block(*command.environment) : L"";
  // With a hidden console of its own, it never hears of our Ctrl-C.
  constexpr DWORD flags = CREATE_SUSPENDED | CREATE_NO_WINDOW | CREATE_UNICODE_ENVIRONMENT |
                          EXTENDED_STARTUPINFO_PRESENT;
  PROCESS_INFORMATION started = {};
  require_done(CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, flags,
                              variables.empty() ? nullptr : variables.data(),
                              command.folder.empty() ? nullptr : command.folder.c_str(),
                              &start.StartupInfo, &started));
  return started;
}

}  // namespace

struct Process::Child {
  void start(const fs::path& program, const std::wstring& line, const Command& command,
             const Handle& its_input) {
    job = create_job(command.limits);
    const Handle its_output = outputs[0].open();
    const Handle its_errors = outputs[1].open();
    const PROCESS_INFORMATION started = start_suspended(
        program, line, command, {its_input.get(), its_output.get(), its_errors.get()});
    process.reset(started.hProcess);
    const Handle thread(started.hThread);
    if (!AssignProcessToJobObject(job.get(), process.get())) {
      const std::error_code failure = win32::last_failure();
      TerminateProcess(process.get(), terminated_status);
      throw std::system_error(failure);
    }
    ResumeThread(thread.get());
  }

  PipeEnd input;
  std::array<PipeEnd, 2> outputs;
  Handle job;
  Handle process;
};

Process::Process(Command command) : child_(std::make_unique<Child>()) {
  child_->start(program_named(command.arguments.front()), command_line(command.arguments), command,
                child_->input.open());
}

// With /s, cmd.exe takes off the outer quotes and reads the rest as it was typed.
Process::Process(const ShellCommand& command) : child_(std::make_unique<Child>()) {
  child_->start(shell_program(), L"cmd.exe /d /s /c \"" + win32::wide(command.line) + L'"',
                {.environment = command.environment},
                open_inheritable(command.input.native(), GENERIC_READ));
}

// Their files can be removed only once they are gone.
Process::~Process() {
  constexpr int most_looks = 500;
  terminate();
  WaitForSingleObject(child_->process.get(), INFINITE);
  for (int look = 0; look < most_looks && has_processes(child_->job.get()); ++look) {
    Sleep(10);
  }
}

void Process::close_input() { child_->input.close(); }

void Process::terminate() const { TerminateJobObject(child_->job.get(), terminated_status); }

std::optional<int> Process::status() const {
  DWORD code = 0;
  if (WaitForSingleObject(child_->process.get(), 0) != WAIT_OBJECT_0 ||
      !GetExitCodeProcess(child_->process.get(), &code)) {
    return std::nullopt;
  }
  return static_cast<int>(code);
}

std::size_t Process::write_some(std::span<const std::byte> bytes) {
  child_->input.start_writing(bytes);
  const auto written = child_->input.finish();
  return written ? written->size() : 0;
}

bool Process::takes_input() const { return child_->input.is_open(); }

bool Process::exchange(int milliseconds, bool wants_to_write) {
  std::array<PipeEnd, 2>& outputs = child_->outputs;
  std::ranges::for_each(outputs, &PipeEnd::start_reading);
  std::vector<HANDLE> events = {outputs[0].event(), outputs[1].event(),
                                wants_to_write ? child_->input.event() : nullptr};
  std::erase(events, nullptr);
  if (events.empty()) {
    events.push_back(child_->process.get());
  }
  WaitForMultipleObjects(events.size(), events.data(), FALSE, milliseconds);
  bool has_any = false;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (const auto bytes = outputs[i].finish()) {
      keep_printed(i, *bytes);
      has_any = true;
    }
  }
  return has_any;
}

bool wrote_over_limit(int /*status*/) { return false; }

}  // namespace pliant

#endif
