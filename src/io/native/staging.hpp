// Output that takes long to write, or is many files, and still appears whole or not at all.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "io/files.hpp"
#include "io/folder/batch.hpp"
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

// A Batch in the output's folder. What waits there is removed however the work ends, even by Ctrl-C
// or a request to terminate, which then end the program as usual. A program may have one at a time.
class Staging {
 public:
  Staging(const std::filesystem::path& output, Overwrite overwrite);
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging();

  // The output's, or that of the file which the output is a link to.
  std::filesystem::path folder() const { return target_.parent_path(); }

  // Where to write what will be the file `name` in that folder. Throws Error if that
  // couldn't be written.
  std::filesystem::path add(const std::string& name);
  void add(const std::string& name, std::span<const std::byte> bytes);

  // Where to write something that is only needed meanwhile.
  std::filesystem::path scratch();

  // Puts the files in place in the order that they were added. If one fails, all is as before.
  void commit();

 private:
  std::string output_name_;
  std::filesystem::path target_;
  std::optional<Batch> batch_;
  int scratch_count_ = 0;
  std::unique_ptr<SignalWatch> watch_;
};

}  // namespace pliant
