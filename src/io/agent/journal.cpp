#include "io/agent/journal.hpp"

#include <format>

#include "character/json/reader.hpp"
#include "io/agent/answer.hpp"
#include "io/agent/untrusted.hpp"
#include "io/confinement.hpp"
#include "io/rigging/layout.hpp"

namespace pliant::agent {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view ignore_file = ".gitignore";
constexpr std::string_view origin_file = "request.json";
constexpr std::string_view schema_file = "answer.schema.json";
constexpr std::string_view reply_file = "answer.txt";
constexpr std::string_view validation_file = "validation.json";

// In the order of Verdict.
constexpr auto verdict_names = std::to_array<std::string_view>(
    {"kept", "rolled_back", "rejected", "disputed", "finished", "blocked"});

fs::path round_path(const fs::path& journal, std::size_t round) {
  return journal / std::format("round-{}", round);
}

void delete_rounds(const fs::path& journal, std::size_t first) {
  for (std::size_t round = most_agent_rounds; round >= first; --round) {
    fs::remove_all(round_path(journal, round));
  }
}

// Nothing is to be read, written or deleted through a link.
fs::path journal_path(const fs::path& character_folder) {
  fs::path journal = character_folder / journal_folder;
  if (fs::is_symlink(journal) || (fs::exists(journal) && !fs::is_directory(journal))) {
    throw Error("is not an ordinary folder", "move it away").about(path_text(journal));
  }
  require_free_of_links(journal);
  return journal;
}

std::string validation_text(const Validation& validation) {
  JsonObject motion;
  for (const auto& [name, amount] : validation.merit.motion) {
    motion.push_back({name, amount});
  }
  const JsonObject merit = {{"figure", validation.merit.figure},
                            {"faults", validation.merit.faults},
                            {"motion", Json(motion, 1)}};
  const JsonObject file = {
      {"verdict", verdict_names.at(static_cast<std::size_t>(validation.verdict))},
      {"reason", validation.reason},
      {"summary", validation.summary},
      {"changes", validation.changes},
      {"result", validation.result},
      {"before", Json(merit, 1)}};
  return print_json(Json(file, 1));
}

// None if it is missing or damaged.
std::optional<Validation> read_validation(const fs::path& round) {
  try {
    const Json document = parse_json(read_text(round / validation_file));
    const JsonReader file(document);
    const JsonReader merit = file.at("before");
    Validation validation = {static_cast<Verdict>(file.at("verdict").choice(verdict_names)),
                             printable(file.at("reason").text()),
                             printable(file.at("summary").text()),
                             printable(file.at("changes").text()),
                             {merit.at("figure").number(), merit.at("faults").number()},
                             file.at("result").text()};
    for (const auto& [name, amount] : merit.at("motion").members()) {
      validation.merit.motion.emplace(name, amount.number());
    }
    return validation;
  } catch (const Error&) {
    return std::nullopt;
  }
}

// The checksum of the rig that the round asked about. Empty unless it asked this agent.
std::string rig_asked_about(const fs::path& round, const std::string& agent) {
  try {
    const Json document = parse_json(read_text(round / origin_file));
    const JsonReader file(document);
    return file.at("agent").text() == agent ? file.at("rig").text() : "";
  } catch (const Error&) {
    return {};
  }
}

}  // namespace

std::string describe_round(const Validation& validation) {
  switch (validation.verdict) {
    case Verdict::kept:
      return "kept the model's corrections of " + validation.changes;
    case Verdict::rolled_back:
      return "rolled back the model's corrections of " + validation.changes + ", because " +
             validation.reason;
    case Verdict::rejected:
      return "rejected the answer: " + validation.reason;
    case Verdict::disputed:
      return "the model corrected nothing, but validation still finds the faults in report.json";
    case Verdict::finished:
      return "the model found nothing to correct, and validation finds no fault";
    case Verdict::blocked:
      return "the model is blocked";
  }
  return {};
}

Journal::Journal(const fs::path& character_folder, std::string agent, const std::string& rig)
    : folder_(journal_path(character_folder)), agent_(std::move(agent)) {
  while (!rig_asked_about(round_folder(), agent_).empty()) {
    std::optional<Validation> validation = read_validation(round_folder());
    if (!validation) {
      break;
    }
    rounds_.push_back(std::move(*validation));
  }
  // Perhaps it was stopped before the last round's corrections were in the folder.
  if (!rounds_.empty() && rounds_.back().result != rig &&
      rig_asked_about(round_folder(), agent_) != rig) {
    rounds_.pop_back();
    if (rig_asked_about(round_folder(), agent_) != rig) {
      rounds_.clear();
    }
  }
  const bool is_under_way = rig_asked_about(round_folder(), agent_) == rig;
  delete_rounds(folder_, rounds_.size() + (is_under_way ? 2 : 1));
}

fs::path Journal::round_folder() const { return round_path(folder_, rounds_.size() + 1); }

std::optional<std::string> Journal::saved_reply() const {
  const fs::path path = round_folder() / reply_file;
  return rigging::is_there(path) ? std::optional(read_text(path)) : std::nullopt;
}

void Journal::save_question(const Question& question, const std::string& rig) const {
  const fs::path round = round_folder();
  fs::remove_all(round);
  fs::create_directories(round);
  write_file(folder_ / ignore_file, "/round-*/\n", Overwrite::yes);
  for (const ExtraFile& picture : question.pictures) {
    write_file(round / picture.name, picture.text, Overwrite::no);
  }
  write_file(round / schema_file, agent_answer_schema(), Overwrite::no);
  write_file(round / question_file, question.text, Overwrite::no);
  const Json origin(JsonObject{{"agent", agent_}, {"rig", rig}}, 1);
  write_file(round / origin_file, print_json(origin), Overwrite::no);
}

void Journal::save_reply(const std::string& reply) const {
  write_file(round_folder() / reply_file, reply, Overwrite::yes);
}

void Journal::end_round(const Validation& validation) {
  write_file(round_folder() / validation_file, validation_text(validation), Overwrite::yes);
  rounds_.push_back(validation);
}

void delete_journal(const fs::path& character_folder) {
  const fs::path journal = journal_path(character_folder);
  delete_rounds(journal, 1);
  for (const auto name : {rigging::corrections_file, rigging::corrected_parts_file, ignore_file}) {
    fs::remove(journal / name);
  }
  std::error_code ignored;
  fs::remove(journal, ignored);  // unless a person has put something there
}

}  // namespace pliant::agent
