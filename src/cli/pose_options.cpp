#include "cli/pose_options.hpp"

#include <algorithm>
#include <format>
#include <map>

#include <pliant/error.hpp>

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "inspect/summary.hpp"
#include "io/files.hpp"
#include "runtime/stepping.hpp"

namespace pliant {
namespace {

// Time is stepped through frame by frame, so a slip of the keyboard could take days.
constexpr double max_time = 3600;

double parse_time(const std::string& text) {
  const std::optional<double> time = parse_finite<double>(text);
  if (!time || *time < 0 || *time > max_time) {
    throw CLI::ValidationError(
        "--time", std::format("\"{}\" is not a number of seconds from 0 to {}", text, max_time));
  }
  return *time;
}

std::string not_a_setting(const std::string& text) {
  return std::format("\"{}\" is not CONTROL=NUMBER, such as head_roll=-7.5", text);
}

ControlSetting parse_setting(const std::string& text) {
  const std::size_t equals = text.rfind('=');
  const bool has_name = equals != std::string::npos && equals > 0;
  const std::optional<float> value =
      has_name ? parse_finite<float>(std::string_view(text).substr(equals + 1)) : std::nullopt;
  if (!value) {
    throw CLI::ValidationError("--set", not_a_setting(text));
  }
  return {text.substr(0, equals), *value};
}

template <typename Info>
Error no_such(const std::string& kind, const std::string& name, const std::vector<Info>& known) {
  const std::string cause = std::format("there is no {} \"{}\"", kind, name);
  if (known.empty()) {
    return {cause,
            std::format("this character has no {}s (`pliant rig` makes one that moves)", kind)};
  }
  std::string remedy = "choose from ";
  for (const Info& info : known) {
    remedy.append(&info == known.data() ? "" : ", ").append(info.name);
  }
  return {cause, remedy};
}

int require_control(const Rig& rig, const std::string& name, const std::filesystem::path& source) {
  const std::optional<int> control = rig.find_control(name);
  if (!control) {
    throw no_such("control", name, controls_of(rig)).about(path_text(source));
  }
  return *control;
}

float clamped_with_warning(const ControlInfo& info, float wanted) {
  const float value = std::clamp(wanted, info.min, info.max);
  if (value != wanted) {
    warn(std::format("{} goes from {} to {}; using {} in place of {}", info.name, info.min,
                     info.max, value, wanted));
  }
  return value;
}

}  // namespace

void add_pose_options(CLI::App& command, PoseOptions& options) {
  const auto store_clip = [&options](const std::string& name) { options.clip = name; };
  const auto store_time = [&options](const std::string& text) { options.time = parse_time(text); };
  const auto store_settings = [&options](const std::vector<std::string>& texts) {
    std::ranges::transform(texts, std::back_inserter(options.settings), parse_setting);
  };
  command.add_option_function<std::string>("--clip", store_clip, "The clip to play")
      ->type_name("NAME");
  command.add_option_function<std::string>("--time", store_time, "How long the clip has played")
      ->type_name("SECONDS");
  command
      .add_option_function<std::vector<std::string>>("--set", store_settings,
                                                     "Hold controls; `pliant check` lists them")
      ->type_name("CONTROL=VALUE")
      ->check([](const std::string& text) {
        return text.find('=') == std::string::npos ? not_a_setting(text) : std::string();
      });
  command.validate_optional_arguments();  // so that --set stops before a SOURCE that follows it
}

int require_clip(const Rig& rig, const std::string& name, const std::filesystem::path& source) {
  const std::optional<int> clip = rig.find_clip(name);
  if (!clip) {
    throw no_such("clip", name, clips_of(rig)).about(path_text(source));
  }
  return *clip;
}

std::function<Actor()> actor_maker(const Rig& rig, const PoseOptions& options,
                                   const std::filesystem::path& source) {
  std::map<int, float> held;  // the last value counts, and no warning comes before an error
  for (const ControlSetting& setting : options.settings) {
    held[require_control(rig, setting.control, source)] = setting.value;
  }
  for (auto& [control, value] : held) {
    value = clamped_with_warning(rig.control(control), value);
  }
  return [rig, held] {
    Actor actor(rig);
    for (const auto& [control, value] : held) {
      actor.set_control(control, value);
    }
    return actor;
  };
}

Actor posed_actor(const Rig& rig, const PoseOptions& options, const std::filesystem::path& source) {
  const std::optional<int> clip =
      options.clip ? std::optional(require_clip(rig, *options.clip, source)) : std::nullopt;
  Actor actor = actor_maker(rig, options, source)();
  if (clip) {
    actor.play(*clip);
  }
  advance(actor, options.time.value_or(0));
  return actor;
}

}  // namespace pliant
