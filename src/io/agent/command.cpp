// Asks a program, which gets the question on standard input and prints the answer.
#include <chrono>
#include <format>
#include <system_error>

#include "io/agent/agent.hpp"
#include "io/agent/journal.hpp"
#include "io/agent/untrusted.hpp"
#include "system/native/process.hpp"

namespace pliant::agent {
namespace {

constexpr const char* request_variable = "PLIANT_AGENT_REQUEST";

Process start_command(const std::string& command, const std::filesystem::path& folder) {
  try {
    return Process(
        ShellCommand{command, folder / question_file,
                     environment_with(request_variable, std::filesystem::absolute(folder))});
  } catch (const std::system_error& failure) {
    throw Error("--agent-command can't be started (" + failure.code().message() + ")",
                "close other programs");
  }
}

std::string run_command(const AgentSettings& settings, const std::filesystem::path& folder) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(settings.timeout);
  Process command = start_command(settings.command, folder);
  const int status = command.wait([&] {
    if (command.output().size() > largest_reply) {
      throw Error("--agent-command printed over 1 MiB", "make it print only the answer");
    }
    if (std::chrono::steady_clock::now() > deadline) {
      throw Error(std::format("--agent-command gave no answer in {} s", settings.timeout),
                  "check that it waits for no input, or raise --agent-timeout");
    }
  });
  if (status != 0) {
    const std::string words = printable(command.last_words());
    throw Error(std::format("--agent-command ended with status {}{}", status,
                            words.empty() ? "" : " (" + words + ")"),
                "check it on " + path_text(folder / question_file));
  }
  return without_key(command.output());
}

}  // namespace

Agent command_agent(const AgentSettings& settings) {
  return {
      "the picture is about to be given to --agent-command, and will leave this machine if that "
      "asks a hosted model",
      [settings](const Question& /*question*/, const std::filesystem::path& folder) {
        return run_command(settings, folder);
      }};
}

}  // namespace pliant::agent
