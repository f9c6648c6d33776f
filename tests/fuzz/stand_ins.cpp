#include "fuzz/stand_ins.hpp"

#include <filesystem>
#include <span>

#include <pliant/bake.hpp>
#include <pliant/error.hpp>

#include "io/picture.hpp"
#include "pixels/resize.hpp"
#include "rigger/rigger.hpp"

namespace pliant::fuzz {
namespace {

Bytes bytes_of(std::string_view text) {
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

std::string plain_path(const std::string& path) {
  return std::filesystem::path(path).lexically_normal().generic_string();
}

class StackArchive : public Archive {
 public:
  explicit StackArchive(std::string_view stack) : stack_(stack) {}

  bool has(const std::string& /*name*/) const override { return true; }

  Unpacked unpack(const std::string& name, std::size_t /*limit*/) const override {
    static const Bytes layer = encode_png(any_picture());
    return {name == "stack.xml" ? bytes_of(stack_) : layer};
  }

 private:
  std::string_view stack_;
};

}  // namespace

Bundle bundle_of(std::string_view input) {
  constexpr std::string_view mark = "\n=== ";
  const auto take_until = [&input](std::string_view end) {
    std::string taken(input.substr(0, input.find(end)));
    input.remove_prefix(std::min(taken.size() + end.size(), input.size()));
    return taken;
  };
  Bundle bundle = {take_until(mark)};
  while (!input.empty()) {
    const std::string path = take_until("\n");
    bundle.others[path] = take_until(mark);
  }
  return bundle;
}

Image any_picture(int side) {
  Image picture(side, side);
  for (int y = 1; y < side; ++y) {
    for (int x = 1; x < side; ++x) {
      picture.at(x, y) = {static_cast<std::uint8_t>(9 * x), static_cast<std::uint8_t>(9 * y), 80,
                          static_cast<std::uint8_t>(x < side / 2 ? 255 : 128)};
    }
  }
  return picture;
}

std::vector<std::byte> any_sound() { return bytes_of("RIFF....WAVE"); }

ImportFolder folder_of(const Bundle& bundle) {
  const auto has = [&bundle](const std::string& path) {
    return path.ends_with(".png") || path.ends_with(".wav") || path.ends_with(".ogg") ||
           bundle.others.contains(plain_path(path));
  };
  const auto names_in = [&bundle](const std::string& folder) {
    std::vector<std::string> names;
    for (const auto& [path, text] : bundle.others) {
      const std::string name = path.substr(path.rfind('/') + 1);
      if (plain_path(std::string(folder).append("/").append(name)) == path) {
        names.push_back(name);
      }
    }
    return names;
  };
  const auto text = [&bundle](const std::string& path) {
    const auto found = bundle.others.find(plain_path(path));
    if (found == bundle.others.end()) {
      throw Error("there is no such file", "add it to the bundle");
    }
    return found->second;
  };
  // An atlas page has room for the regions of the tests' skeletons.
  const auto picture = [has](const std::string& path) {
    const bool is_page = path.find("_tex") != std::string::npos;
    return has(path) ? std::optional(any_picture(is_page ? 128 : 24)) : std::nullopt;
  };
  return {has, names_in, text, [](const std::string& /*path*/) { return any_sound(); }, picture};
}

std::unique_ptr<Archive> archive_with(std::string_view stack) {
  return std::make_unique<StackArchive>(stack);
}

const Image& figure() {
  static const Image small =
      shrunk_to_fit(read_picture(PLIANT_SOURCE_DIR "/samples/mika.png"), 160);
  return small;
}

const Rig& figure_rig() {
  static const Rig rig = [] {
    Character character = rig_picture(figure()).character;
    character.clips.clear();
    return bake(character).rig;
  }();
  return rig;
}

}  // namespace pliant::fuzz
