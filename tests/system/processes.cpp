#include <chrono>
#include <fstream>
#include <iostream>
#include <system_error>
#include <thread>

#include "system/checks.hpp"
#include "system/native/desktop.hpp"
#include "system/native/held_files.hpp"
#include "system/native/process.hpp"
#include "system/program.hpp"

namespace pliant::checks {
namespace {

Command ourselves(Words words) {
  words.insert(words.begin(), program_file().string());
  return {words};
}

std::string ourselves_in_shell(const std::string& rest) {
  return '"' + std::filesystem::canonical(program_file()).string() + "\" " + rest;
}

template <typename AnyCommand>
std::string output_of(const AnyCommand& command) {
  Process process(command);
  expect(process.wait() == 0);
  return process.output();
}

void await_lock_holder(Process& process) {
  while (process.errors().empty()) {
    expect(!process.status());
    process.listen(100);
  }
}

// The test's own time-out ends this if it is never free.
void await_free_lock(const Words& /*words*/) {
  while (!try_to_lock("lock")) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

void check_arguments(const Words& /*words*/) {
  const Words awkward = {"",         "two words", "\"",     "a\"b c", "\\",   "end \\", "\\\\\"",
                         "a\\\\b c", "tab\there", "%PATH%", "$HOME",  "&|<>", "ミカ 🎨"};
  Command command = ourselves({"echo"});
  std::string wanted;
  for (const std::string& word : awkward) {
    command.arguments.push_back(word);
    wanted += '[' + word + ']';
  }
  expect(output_of(command) == wanted);
}

// More than the pipes hold, so that both sides must take turns.
void check_pipes(const Words& /*words*/) {
  std::string sent(5'000'000, '\0');
  for (std::size_t i = 0; i < sent.size(); ++i) {
    sent[i] = static_cast<char>(i % 251);
  }
  Process copier(ourselves({"copy"}));
  expect(copier.write(std::as_bytes(std::span(sent))) &&
         copier.write(std::as_bytes(std::span(sent))));
  expect(copier.wait() == 0 && copier.output() == sent + sent);

  Process quitter(ourselves({"give-up"}));
  expect(!quitter.write(std::as_bytes(std::span(sent))));
  expect(quitter.wait() == 7 && !was_killed(7) && quitter.last_words() == "last words");
}

void check_missing_program(const Words& /*words*/) {
  for (const char* name : {"no-such-program", "./no-such-program"}) {
    try {
      const Process process(Command{{name}});
      expect(false);
    } catch (const std::system_error& failure) {
      expect(failure.code() == std::errc::no_such_file_or_directory);
    }
  }
}

// The program "found" is a copy of this one in a folder of PATH.
void check_program_by_name(const Words& /*words*/) {
  expect(output_of(Command{{"found", "echo", "x"}}) == "[x]");
}

// The test sets PLIANT_CHECK to "ours".
void check_surroundings(const Words& /*words*/) {
  Command command = ourselves({"surroundings"});
  command.folder = std::filesystem::absolute("部屋");
  std::filesystem::create_directory(command.folder);
  expect(output_of(command) == "部屋 ours");
  command.environment = environment_with("PLIANT_CHECK", "値");
  expect(output_of(command) == "部屋 値");
  command.environment = bare_environment(command.folder, command.folder);
  expect(output_of(command) == "部屋 unset");
}

void check_shell(const Words& /*words*/) {
  std::ofstream("質問 1.md") << "question";
  const std::string line =
      ourselves_in_shell("copy") + " && " + ourselves_in_shell("echo \"答 & え\"");
  expect(output_of(ShellCommand{line, "質問 1.md"}) == "question[答 & え]");
  expect(Process(ShellCommand{"exit 3", "質問 1.md"}).wait() == 3);
}

void check_time_out(const Words& /*words*/) {
  Process holder(ourselves({"hold", "lock"}));
  await_lock_holder(holder);
  while (holder.listen(20)) {
  }
  expect(!holder.status());
  holder.terminate();
  expect(was_killed(holder.wait()));
}

// The shell stays, since it has more to do, and so the holder is our grandchild.
ShellCommand shell_over_holder() {
  std::ofstream("input") << "";
  return {ourselves_in_shell("hold lock") + " && exit 1", "input"};
}

void check_tree(const Words& words) {
  {
    Process shell(shell_over_holder());
    await_lock_holder(shell);
    expect(!try_to_lock("lock"));
  }
  await_free_lock(words);
}

// For the test to kill, with no chance to tidy up.
void keep_tree(const Words& /*words*/) {
  Process shell(shell_over_holder());
  await_lock_holder(shell);
  expect(!try_to_lock("lock"));
  std::cout << "ready\n" << std::flush;
  wait_for_interrupt();
}

void check_limits(const Words& /*words*/) {
  const auto limited = [](Words words) {
    Command command = ourselves(std::move(words));
    command.limits = {.memory_bytes = 100'000'000, .file_bytes = 1000, .open_files = 64};
    return command;
  };
  expect(output_of(limited({"take-memory", "1000"})) != "refused");
  std::cout << "memory: " << (output_of(limited({"take-memory", "150000000"})) == "refused")
            << "\nfile: " << wrote_over_limit(Process(limited({"write-much", "2000"})).wait());
}

}  // namespace

Checks process_checks() {
  return {{"arguments", check_arguments},
          {"pipes", check_pipes},
          {"missing-program", check_missing_program},
          {"program-by-name", check_program_by_name},
          {"environment", check_surroundings},
          {"shell", check_shell},
          {"time-out", check_time_out},
          {"tree", check_tree},
          {"keep-tree", keep_tree},
          {"await-free-lock", await_free_lock},
          {"limits", check_limits}};
}

}  // namespace pliant::checks
