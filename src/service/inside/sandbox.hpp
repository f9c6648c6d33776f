// The kernel's walls around a job. They stand behind our own checks, in case a decoder is at fault.
#pragma once

#include <filesystem>

namespace pliant::service {

// The version of Landlock that the kernel has, or 0.
int landlock_version();

// From now on this process and its children can write only in the current folder, read only there,
// in `model` and among the system's programs and libraries, and open no socket. What the kernel
// lacks is left out. Call it before any thread starts. Either path may be empty.
void enter_sandbox(const std::filesystem::path& model, const std::filesystem::path& ffmpeg);

}  // namespace pliant::service
