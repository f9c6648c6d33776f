// Reports as JSON, each on one line. docs/cli.md describes the fields.
#pragma once

#include <string>

#include <pliant/actor.hpp>

#include "inspect/bench.hpp"
#include "inspect/check_report.hpp"

namespace pliant {

std::string pose_json(const Actor& actor);
std::string check_json(const CheckReport& report);
std::string bench_json(const BenchResult& result);

}  // namespace pliant
