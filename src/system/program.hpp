// Where the running program is.
#pragma once

#include <filesystem>
#include <string>

namespace pliant {

// On Linux this leads to the very program that runs, even if its file has been replaced since.
std::filesystem::path program_file();

// Where that lies; and where the sites, samples and libraries that come with it do.
std::filesystem::path program_folder();
std::filesystem::path share_folder();

// Text that changes when the program's file does. Empty where that can't be told.
std::string program_fingerprint();

}  // namespace pliant
