#include "cli/pose_options.hpp"

#include <algorithm>
#include <format>
#include <map>

#include <pliant/error.hpp>

#include "character/names.hpp"
#include "cli/console.hpp"
#include "cli/motion_option.hpp"
#include "cli/options.hpp"
#include "inspect/summary.hpp"
#include "io/files.hpp"
#include "runtime/stepping.hpp"

namespace pliant {
namespace {

// Time is stepped through frame by frame, so a slip of the keyboard could take days.
constexpr double max_time = 3600;

std::string not_a_setting(const std::string& text) {
  return std::format("\"{}\" is not CONTROL=NUMBER, such as head_roll=-7.5", text);
}

NamedSetting parse_setting(const std::string& text) {
  const std::size_t equals = text.rfind('=');
  const bool has_name = equals != std::string::npos && equals > 0;
  const std::optional<float> value =
      has_name ? parse_finite<float>(std::string_view(text).substr(equals + 1)) : std::nullopt;
  if (!value) {
    throw CLI::ValidationError("--set", not_a_setting(text));
  }
  return {text.substr(0, equals), *value};
}

std::vector<int> require_all_named(const Rig& rig, Kind kind, const std::vector<std::string>& names,
                                   const std::filesystem::path& source) {
  std::vector<int> indices(names.size());
  std::ranges::transform(names, indices.begin(), [&](const std::string& name) {
    return require_named(rig, kind, name, source);
  });
  return indices;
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

double parse_seconds(const std::string& option, const std::string& text) {
  const std::optional<double> time = parse_finite<double>(text);
  if (!time || *time < 0 || *time > max_time) {
    throw CLI::ValidationError(
        option, std::format("\"{}\" is not a number of seconds from 0 to {}", text, max_time));
  }
  return *time;
}

void add_pose_options(CLI::App& command, PoseOptions& options) {
  const auto store_clip = [&options](const std::string& name) { options.clip = name; };
  const auto store_time = [&options](const std::string& text) {
    options.time = parse_seconds("--time", text);
  };
  const auto store_settings = [&options](const std::vector<std::string>& texts) {
    std::ranges::transform(texts, std::back_inserter(options.settings), parse_setting);
  };
  command.add_option_function<std::string>("--clip", store_clip, "The clip to play")
      ->type_name("NAME");
  command.add_option_function<std::string>("--time", store_time, "How long the clip has played")
      ->type_name("SECONDS");
  command
      .add_option_function<std::vector<std::string>>(
          "--set", store_settings, "Set controls or parameters; `pliant check` lists them")
      ->type_name("CONTROL=VALUE")
      ->check([](const std::string& text) {
        return text.find('=') == std::string::npos ? not_a_setting(text) : std::string();
      });
  command.validate_optional_arguments();  // so that --set stops before a SOURCE that follows it
  add_names_option(command, Kind::pose, options.poses, "Named poses to strike");
  add_names_option(command, Kind::outfit, options.outfits, "Outfits to put on");
  add_names_option(command, Kind::prop, options.props, "Props to attach");
  add_names_option(command, Kind::expression, options.expressions, "Expressions to show");
  add_motion_option(command, options.motion);
  command.add_flag("--no-springs", options.no_springs,
                   "Keep hair and cloth in their animated pose");
  command.add_flag("--alive", options.alive, "Blink, breathe, glance and sway");
}

void add_names_option(CLI::App& command, Kind kind, std::vector<std::string>& names,
                      const std::string& description) {
  command.add_option("--" + std::string(name_of(kind)), names, description)->type_name("NAME");
}

int require_named(const Rig& rig, Kind kind, const std::string& name,
                  const std::filesystem::path& source) {
  if (const int index = rig.find(kind, name); index >= 0) {
    return index;
  }
  std::string remedy;
  for (const std::string_view known : names_in(rig, kind)) {
    remedy.append(remedy.empty() ? "choose from " : ", ").append(known);
  }
  if (remedy.empty()) {
    const bool is_motion = kind == Kind::clip || kind == Kind::control;
    remedy = std::format("this character has no {}s{}", name_of(kind),
                         is_motion ? " (`pliant rig` makes one that moves)" : "");
  }
  throw Error(std::format("there is no {} \"{}\"", name_of(kind), name), remedy)
      .about(path_text(source));
}

std::function<Actor()> actor_maker(const Rig& rig, const PoseOptions& options,
                                   const std::filesystem::path& source) {
  // The last value counts, and no warning comes before an error.
  std::map<int, float> controls;
  std::map<int, float> parameters;
  for (const auto& [name, value] : options.settings) {
    if (rig.find(Kind::control, name) < 0 && rig.find(Kind::parameter, name) >= 0) {
      parameters[rig.find(Kind::parameter, name)] = value;
    } else {
      controls[require_named(rig, Kind::control, name, source)] = value;
    }
  }
  const auto poses = require_all_named(rig, Kind::pose, options.poses, source);
  const auto outfits = require_all_named(rig, Kind::outfit, options.outfits, source);
  const auto props = require_all_named(rig, Kind::prop, options.props, source);
  const auto expressions = require_all_named(rig, Kind::expression, options.expressions, source);
  for (auto& [control, value] : controls) {
    value = clamped_with_warning(rig.control(control), value);
  }
  return [=] {
    Actor actor(rig);
    for (const auto& [control, value] : controls) {
      actor.set_control(control, value);
    }
    for (const auto& [parameter, value] : parameters) {
      actor.set_parameter(parameter, value);
    }
    std::ranges::for_each(poses, [&](int pose) { actor.set_pose(pose, 1); });
    std::ranges::for_each(outfits, [&](int outfit) { actor.set_outfit(outfit, true); });
    std::ranges::for_each(props, [&](int prop) { actor.set_prop(prop, true); });
    std::ranges::for_each(expressions, [&](int shown) { actor.set_expression(shown, true); });
    actor.set_springs(!options.no_springs);
    actor.set_alive(options.alive);
    return actor;
  };
}

Actor posed_actor(const Rig& rig, const PoseOptions& options, const std::filesystem::path& source) {
  const std::optional<int> clip =
      options.clip ? std::optional(require_named(rig, Kind::clip, *options.clip, source))
                   : std::nullopt;
  Actor actor = actor_maker(rig, options, source)();
  if (clip) {
    actor.play(*clip);
  }
  advance(actor, options.time.value_or(0));
  return actor;
}

}  // namespace pliant
