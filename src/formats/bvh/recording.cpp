#include "formats/bvh/recording.hpp"

#include <algorithm>

#include <pliant/error.hpp>
#include <pliant/math.hpp>

#include "character/limits.hpp"
#include "character/text.hpp"

namespace pliant::bvh {
namespace {

constexpr const char* export_again = "export the motion again as BVH";
constexpr float longest_recording = 3600;

class Words {
 public:
  explicit Words(std::string_view text) : whole_(text), rest_(text) {}

  // Empty at the end. A brace or a colon is a word of its own.
  std::string_view next() {
    skip(" \t\r\n");
    return take(std::max<std::size_t>(rest_.find_first_of(" \t\r\n{}:"), 1));
  }

  // A name may have spaces and colons in it.
  std::string_view name() {
    skip(" \t");
    const std::string_view line = take(rest_.find_first_of("\r\n{"));
    return line.substr(0, line.find_last_not_of(" \t") + 1);
  }

  bool at_end() {
    skip(std::string_view(" \t\r\n\0", 5));
    return rest_.empty();
  }

  void expect(std::string_view wanted) {
    if (const std::string_view word = next(); lower_case(word) != lower_case(wanted)) {
      throw unexpected(word, in_quotes(wanted));
    }
  }

  // Some exporters write numbers in their user's locale.
  float number() {
    const std::string_view word = next();
    std::string digits(word);
    std::ranges::replace(digits, ',', '.');
    const std::optional<double> value = parse_number(digits);
    if (!value || std::abs(*value) > 1e9) {
      throw unexpected(word, "a number");
    }
    return static_cast<float>(*value);
  }

  Error unexpected(std::string_view word, const std::string& wanted) const {
    return error((word.empty() ? "the file ends" : "has " + in_quotes(word)) + " where " + wanted +
                 " should be");
  }

  Error error(const std::string& cause) const {
    const auto line = 1 + std::ranges::count(whole_.substr(0, whole_.size() - rest_.size()), '\n');
    return Error(cause, export_again).about("line " + std::to_string(line));
  }

 private:
  void skip(std::string_view letters) { take(rest_.find_first_not_of(letters)); }

  std::string_view take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view whole_;
  std::string_view rest_;
};

std::vector<JointChannel> read_channels(Words& words) {
  const float count = words.number();
  std::vector<JointChannel> channels;
  while (static_cast<float>(channels.size()) < count) {
    const std::string_view word = words.next();
    const std::string name = lower_case(word);
    if (name.empty() || name[0] < 'x' || name[0] > 'z' ||
        (name.substr(1) != "position" && name.substr(1) != "rotation")) {
      throw words.unexpected(word, "a channel such as Xposition or Zrotation");
    }
    channels.push_back({name[1] == 'r', name[0] - 'x'});
  }
  return channels;
}

// Up to and with the word MOTION.
std::vector<Joint> read_hierarchy(Words& words) {
  words.expect("HIERARCHY");
  std::vector<Joint> joints;
  int open = -1;
  while (true) {
    const std::string_view word = words.next();
    const std::string keyword = lower_case(word);
    if (open < 0 ? keyword == "root" : (keyword == "joint" || keyword == "end")) {
      const std::string_view name = words.name();
      words.expect("{");
      joints.push_back({std::string(keyword == "end" ? "" : name), open});
      limits::bones.require(joints.size());
      open = static_cast<int>(joints.size()) - 1;
    } else if (open < 0) {
      if (keyword != "motion" || joints.empty()) {
        throw words.unexpected(word, joints.empty() ? "ROOT" : "MOTION");
      }
      return joints;
    } else if (keyword == "offset") {
      joints[open].offset = {words.number(), words.number(), words.number()};
    } else if (keyword == "channels") {
      joints[open].channels = read_channels(words);
    } else if (keyword == "}") {
      open = joints[open].parent;
    } else {
      throw words.unexpected(word, "OFFSET, CHANNELS, JOINT, End Site or }");
    }
  }
}

void turn(Placement& placement, int axis, float degrees) {
  const Vec2 unit = direction(degrees);
  const Vec3 first = placement.axes[(axis + 1) % 3];
  const Vec3 second = placement.axes[(axis + 2) % 3];
  placement.axes[(axis + 1) % 3] = first * unit.x + second * unit.y;
  placement.axes[(axis + 2) % 3] = second * unit.x - first * unit.y;
}

}  // namespace

Recording parse_recording(std::string_view text, std::vector<std::string>& notes) {
  Words words(text);
  Recording recording = {read_hierarchy(words)};
  words.expect("Frames");
  words.expect(":");
  const float promised = words.number();
  for (const std::string_view word : {"Frame", "Time", ":"}) {
    words.expect(word);
  }
  recording.frame_time = words.number();
  if (recording.frame_time <= 0) {
    throw words.error("the frame time is not over zero");
  }
  std::size_t row = 0;
  for (const Joint& joint : recording.joints) {
    row += joint.channels.size();
  }
  const double most_values = (longest_recording / recording.frame_time + 1.0) * row;
  while (row > 0 && !words.at_end()) {
    recording.values.push_back(words.number());
    if (static_cast<double>(recording.values.size()) > most_values) {
      throw Error("lasts over an hour", "cut it shorter, or correct its Frame Time");
    }
  }
  if (recording.values.empty()) {
    throw words.error("there are no frames");
  }
  if (recording.values.size() % row != 0) {
    throw words.error("the numbers make no whole frames of " + std::to_string(row) + " channels");
  }
  recording.frame_count = recording.values.size() / row;
  if (static_cast<float>(recording.frame_count) != promised) {
    notes.push_back("it says that it has " + number_text(promised) + " frames, but has " +
                    std::to_string(recording.frame_count));
  }
  return recording;
}

std::vector<Placement> place_joints(const Recording& recording, std::size_t frame) {
  std::size_t next = recording.values.size() / recording.frame_count * frame;
  std::vector<Placement> placements;
  placements.reserve(recording.joints.size());
  for (const Joint& joint : recording.joints) {
    const Placement parent = joint.parent < 0 ? Placement() : placements[joint.parent];
    Placement own = parent;
    std::array<float, 3> position = {};
    for (const JointChannel channel : joint.channels) {
      const float value = recording.values[next++];
      if (channel.turns) {
        turn(own, channel.axis, value);
      } else {
        position[channel.axis] = value;
      }
    }
    // Most exporters count the offset into a joint's position, and a few leave it out.
    const Vec3 moved = {position[0], position[1], position[2]};
    const bool has_offset = joint.parent < 0 || length(moved - joint.offset) < length(moved);
    own.origin = parent.origin + parent.outward(has_offset ? moved : moved + joint.offset);
    placements.push_back(own);
  }
  return placements;
}

}  // namespace pliant::bvh
