// Each shell's script is written from the commands' own options, and so can't fall behind them.
#include <map>
#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"

namespace pliant {
namespace {

std::vector<const CLI::App*> commands_of(const CLI::App& app) {
  return app.get_subcommands([](const CLI::App* /*command*/) { return true; });
}

std::string joined_by_spaces(const std::vector<std::string>& words) {
  return CLI::detail::join(words, " ");
}

std::vector<std::string> spellings_of(const CLI::Option& option) {
  std::vector<std::string> spellings;
  for (const std::string& name : option.get_snames()) {
    spellings.push_back("-" + name);
  }
  for (const std::string& name : option.get_lnames()) {
    spellings.push_back("--" + name);
  }
  return spellings;
}

// In single quotes, in a way that all three shells take.
std::string shell_text(const std::string& text) {
  return "'" + CLI::detail::find_and_replace(text, "'", "'\\''") + "'";
}

std::string bash_cases(const CLI::App& command) {
  std::string cases;
  const auto add_case = [&](const std::string& pattern, const std::string& words) {
    cases += "    " + command.get_name() + ":" + pattern + ") words=" + shell_text(words) + " ;;\n";
  };
  std::vector<std::string> options;
  for (const CLI::Option* option : command.get_options()) {
    std::ranges::copy(spellings_of(*option), std::back_inserter(options));
  }
  add_case("*:-*", joined_by_spaces(options));
  for (const CLI::Option* option : command.get_options()) {
    if (const std::string choices = choices_of(*option); !choices.empty()) {
      add_case((option->nonpositional() ? option->get_name() : command.get_name()) + ":*", choices);
    }
  }
  return cases;
}

std::string bash_script(const CLI::App& app) {
  std::string names;
  std::string cases;
  for (const CLI::App* command : commands_of(app)) {
    names += command->get_name() + " ";
    cases += bash_cases(*command);
  }
  return R"(_pliant() {
  local command=${COMP_WORDS[1]} word=${COMP_WORDS[COMP_CWORD]} words=
  ((COMP_CWORD > 1)) || command=
  case $command:${COMP_WORDS[COMP_CWORD - 1]}:$word in
    :*) words=')" +
         names + "--help --version' ;;\n" + cases + R"(  esac
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}
complete -o default -F _pliant pliant
)";
}

std::string zsh_arguments(const CLI::App& command) {
  std::string arguments = "_arguments";
  std::string rest = "*:file:_files";
  for (const CLI::Option* option : command.get_options()) {
    const std::string choices = choices_of(*option);
    const std::string value = ":value:" + (choices.empty() ? "_files" : "(" + choices + ")");
    if (!option->nonpositional() && !choices.empty()) {
      rest = std::string("1").append(value);
    }
    const std::string help = CLI::detail::find_and_replace(option->get_description(), "]", "\\]");
    for (std::string spelling : spellings_of(*option)) {
      spelling.append("[").append(help).append("]");
      spelling += option->get_items_expected_max() > 0 ? value : "";
      arguments += " \\\n    " + shell_text("*" + spelling);
    }
  }
  return arguments + " " + shell_text(rest);
}

std::string zsh_script(const CLI::App& app) {
  std::string names;
  std::string cases;
  for (const CLI::App* command : commands_of(app)) {
    names += "    " + shell_text(command->get_name() + ":" + command->get_description()) + "\n";
    cases += "  " + command->get_name() + ") " + zsh_arguments(*command) + " ;;\n";
  }
  return "#compdef pliant\nif ((CURRENT == 2)); then\n  local -a names=(\n" + names +
         "  )\n  _describe command names\n  return\nfi\nshift words\n((CURRENT--))\n" +
         "case $words[1] in\n" + cases + "esac\n";
}

std::string fish_line(const std::string& command, const CLI::Option& option) {
  const std::string choices = choices_of(option);
  if (option.get_positional() && choices.empty()) {
    return {};
  }
  std::string line = "complete -c pliant -n '__fish_seen_subcommand_from " + command + "'";
  for (const std::string& name : option.get_snames()) {
    line += " -s " + name;
  }
  for (const std::string& name : option.get_lnames()) {
    line += " -l " + name;
  }
  line += option.nonpositional() && option.get_items_expected_max() > 0 ? " -r" : "";
  line += choices.empty() ? "" : " -f -a " + shell_text(choices);
  return line + " -d " + shell_text(option.get_description()) + "\n";
}

std::string fish_script(const CLI::App& app) {
  std::string script;
  for (const CLI::App* command : commands_of(app)) {
    script += "complete -c pliant -f -n __fish_use_subcommand -a " + command->get_name() + " -d " +
              shell_text(command->get_description()) + "\n";
    for (const CLI::Option* option : command->get_options()) {
      script += fish_line(command->get_name(), *option);
    }
  }
  return script;
}

}  // namespace

void add_completion_command(CLI::App& app) {
  const std::map<std::string, std::string (*)(const CLI::App&)> scripts = {
      {"bash", bash_script}, {"fish", fish_script}, {"zsh", zsh_script}};
  const auto shell = std::make_shared<std::string>();
  CLI::App& command =
      *app.add_subcommand("completion", "Print a script that lets Tab complete these commands");
  command.add_option("SHELL", *shell, "bash, fish or zsh")
      ->type_name("")
      ->check(one_of(scripts))
      ->required();
  add_examples(command, {"pliant completion fish | source", "source <(pliant completion bash)"});
  command.callback([&app, scripts, shell] { print_result(scripts.at(*shell)(app)); });
}

}  // namespace pliant
