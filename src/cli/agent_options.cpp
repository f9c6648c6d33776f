#include "cli/agent_options.hpp"

#include <format>

#include "cli/console.hpp"
#include "cli/options.hpp"

namespace pliant {

void add_agent_options(CLI::App& command, AgentSettings& settings) {
  constexpr int seconds_in_a_day = 24 * 60 * 60;
  settings.tell = note;
  const auto add_text = [&](const char* name, std::string& text, const std::string& help) {
    return command.add_option(name, text, help)->check(refuse_empty);
  };
  CLI::Option* url =
      add_text("--agent-url", settings.url,
               std::format("Send the picture to this OpenAI-compatible endpoint, for "
                           "a model to correct the plan. Its key is in {}.",
                           agent_key_variable));
  url->type_name("URL");
  add_text("--agent-model", settings.model, "The model's name there")
      ->type_name("NAME")
      ->needs(url);
  CLI::Option* program =
      add_text("--agent-command", settings.command,
               "Have this shell command correct the plan, such as a coding agent");
  program->type_name("COMMAND")->excludes(url);

  // CLI11 checks an option once all have been read.
  const auto needs_an_agent = [url, program](const std::string& /*text*/) {
    return std::string(url->empty() && program->empty() ? "needs --agent-url or --agent-command"
                                                        : "");
  };
  add_count_option(command, "--agent-rounds", settings.rounds, 1, most_agent_rounds,
                   "The most times that the model is asked")
      ->default_str(std::to_string(settings.rounds))
      ->check(needs_an_agent);
  add_count_option(command, "--agent-timeout", settings.timeout, 1, seconds_in_a_day,
                   "Seconds to wait for each answer")
      ->default_str(std::to_string(settings.timeout))
      ->check(needs_an_agent);
}

}  // namespace pliant
