// Output that takes long to write, or is many files, and still appears whole or not at all.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "io/files.hpp"
#include "system/files.hpp"

namespace pliant {

// A new file that is written piece by piece. Its Errors leave it to the caller to name the file.
class GrowingFile {
 public:
  explicit GrowingFile(const std::filesystem::path& path);

  void append(std::span<const std::byte> bytes);
  void overwrite_start(std::span<const std::byte> bytes);  // nothing may be appended afterwards

  // The first lets others read all of it. The second returns once it is on the disk.
  void flush();
  void finish();

 private:
  File file_;
};

class SignalWatch;

// A hidden folder beside the output, where files wait until all are done. It is removed however the
// work ends, even by Ctrl-C or a request to terminate, which then end the program as usual. A
// program may have one at a time.
class Staging {
 public:
  Staging(const std::filesystem::path& output, Overwrite overwrite);
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging();

  // Where to write what will be the file `name` in the output's folder. Throws Error if that
  // couldn't be written.
  std::filesystem::path add(const std::string& name);
  void add(const std::string& name, std::span<const std::byte> bytes);

  // Where to write something that is only needed meanwhile.
  std::filesystem::path scratch();

  // Puts the files in place in the order that they were added. If one fails, all is as before.
  void commit();

 private:
  void remove_folder() const;

  std::filesystem::path destination_;
  std::filesystem::path folder_;
  Overwrite overwrite_;
  std::vector<std::string> names_;
  int scratch_count_ = 0;
  std::unique_ptr<SignalWatch> watch_;
};

}  // namespace pliant
