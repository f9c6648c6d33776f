// A ZIP file in memory, read by io/native or io/browser.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "io/files.hpp"

namespace pliant {

struct Unpacked {
  static constexpr std::string_view missing = "is missing";
  static constexpr std::string_view damaged = "can't be unpacked";
  static constexpr std::string_view too_large = "is too large";

  Bytes bytes;
  std::string_view fault;  // one of those, or empty
};

struct EntryHead {
  std::uint64_t size = 0;  // of the whole entry, as the archive claims
  Bytes bytes;
};

class Archive {
 public:
  virtual ~Archive() = default;

  virtual bool has(const std::string& name) const = 0;

  // A name that is not there stands for one in another letter case.
  virtual Unpacked unpack(const std::string& name, std::size_t limit) const = 0;

  // Its first bytes, for refusing it early. Empty where that would take unpacking it all.
  virtual EntryHead head(const std::string& /*name*/, std::size_t /*count*/) const { return {}; }
};

// Null if it is no whole ZIP file. The file must outlive the result.
std::unique_ptr<Archive> open_archive(std::span<const std::byte> file);

}  // namespace pliant
