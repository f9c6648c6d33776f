#include "inspect/bench.hpp"

#include <memory>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/heap.hpp"
#include "cli/options.hpp"
#include "cli/pose_options.hpp"
#include "inspect/json.hpp"

namespace pliant {
namespace {

struct BenchArguments {
  std::filesystem::path source;
  std::optional<std::string> clip;
  std::vector<std::string> outfits;
  BenchOptions options;
};

void run_bench(const BenchArguments& arguments) {
  const Rig rig = open_source(arguments.source).rig;
  BenchOptions options = arguments.options;
  if (arguments.clip) {
    options.clip = require_named(rig, Kind::clip, *arguments.clip, arguments.source);
  }
  for (const std::string& outfit : arguments.outfits) {
    options.outfits.push_back(require_named(rig, Kind::outfit, outfit, arguments.source));
  }
  const BenchResult result = bench(rig, options, heap_use);
  note("each actor also has " + std::to_string(result.draw_list_bytes) +
       " bytes for its draw list");
  print_result(bench_json(result));
}

}  // namespace

void add_bench_command(CLI::App& app) {
  const auto arguments = std::make_shared<BenchArguments>();
  BenchOptions& options = arguments->options;
  CLI::App& command = *app.add_subcommand("bench", "Measure the time and memory of posing");
  add_source_argument(command, arguments->source);
  command.add_option("--clip", arguments->clip, "The clip to loop (default: the first)")
      ->type_name("NAME");
  add_names_option(command, Kind::outfit, arguments->outfits, "Outfits to put on");
  add_count_option(command, "--instances", options.instances, 1, 100'000, "How many actors play it")
      ->required();
  add_count_option(command, "--frames", options.frames, 1, 10'000'000, "How many steps of 1/60 s")
      ->required();
  add_count_option(command, "--threads", options.threads, 1, 256,
                   "How many threads share the actors (default: 1)");
  add_examples(command, {"pliant bench hero --clip walk --instances 100 --frames 600",
                         "pliant bench hero.pliant --instances 1000 --frames 60 --threads 4"});
  command.callback([arguments] { run_bench(*arguments); });
}

}  // namespace pliant
