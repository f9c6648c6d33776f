#ifdef _WIN32

#include "system/win32.hpp"

// After windows.h, which they need.
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

#include <atomic>
#include <cstdlib>

#include "system/native/desktop.hpp"

namespace pliant {
namespace {

// Runs on a thread of its own. When the window is closed, the process ends as soon as this returns,
// so it then leaves the program the seconds that Windows allows.
BOOL WINAPI on_console_event(DWORD event) {
  static std::atomic<int> count = 0;
  const bool is_first = count++ == 0;
  interrupt();
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
    Sleep(INFINITE);
  }
  return is_first;
}

}  // namespace

void prepare_console() {
  _setmode(_fileno(stdout), _O_BINARY);
  _setmode(_fileno(stderr), _O_BINARY);
  HANDLE console = GetStdHandle(STD_ERROR_HANDLE);
  if (DWORD mode = 0; GetConsoleMode(console, &mode)) {
    SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  // The code page is the console's, and would outlast the program.
  static const UINT earlier_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] {
    std::fflush(nullptr);
    SetConsoleOutputCP(earlier_code_page);
  });
}

bool stderr_is_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) &&
         (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

void hold_own_window() {
  DWORD process = 0;
  if (_isatty(_fileno(stdin)) != 0 && GetConsoleProcessList(&process, 1) == 1) {
    std::fputs("Press Enter to close this window.\n", stderr);
    std::getchar();
  }
}

void catch_interrupt() { SetConsoleCtrlHandler(on_console_event, TRUE); }

bool open_in_browser(const std::string& address) {
  constexpr INT_PTR last_error_code = 32;
  const HINSTANCE result = ShellExecuteW(nullptr, L"open", win32::wide(address).c_str(), nullptr,
                                         nullptr, SW_SHOWNORMAL);
  return reinterpret_cast<INT_PTR>(result) > last_error_code;
}

}  // namespace pliant

#endif
