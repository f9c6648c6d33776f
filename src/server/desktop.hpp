// What a command that serves pages needs from the desktop and the terminal. What differs between
// systems is in desktop_posix.cpp and desktop_windows.cpp.
#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

namespace pliant {

// Hands an address to the user's browser, without waiting. False if there is no program to ask.
bool open_in_browser(const std::string& address);

// Where the running program's file is, and the sites, samples and libraries that come with it.
std::filesystem::path program_folder();
std::filesystem::path share_folder();

// Where the user keeps documents, and where programs keep what they remember between runs.
std::filesystem::path documents_folder();
std::filesystem::path state_folder();

// The path in an environment variable, or `usual` if that is empty.
std::filesystem::path folder_variable(const std::string& name,
                                      const std::filesystem::path& usual = {});

// For writing. Null, with errno set, if it exists or can't be made.
std::FILE* create_file(const std::filesystem::path& path);

// Returns once what was written would survive a power cut.
bool sync_file(std::FILE* file);

// Held until its last copy goes, or the process ends in any way.
using FileLock = std::shared_ptr<void>;

// Null if the file is locked already. One that can't be made or locked at all counts as won.
FileLock try_to_lock(const std::filesystem::path& path);

// From now on, Ctrl-C, closing the terminal or a request to terminate only ends
// wait_for_interrupt(). A second one ends the process as usual.
void catch_interrupt();
void wait_for_interrupt();

// Has the effect of a first Ctrl-C, from any thread.
void interrupt();

// Waits for Enter if the window would close with this program, as after a double click on Windows.
void hold_own_window();

}  // namespace pliant
