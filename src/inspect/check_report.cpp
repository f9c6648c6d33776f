#include "inspect/check_report.hpp"

#include <algorithm>
#include <format>

#include "character/diagnose.hpp"
#include "character/names.hpp"
#include "inspect/summary.hpp"
#include "io/source.hpp"
#include "io/survey.hpp"

namespace pliant {
namespace {

std::size_t count_errors(const std::vector<Finding>& findings) {
  return std::ranges::count(findings, Severity::error, &Finding::severity);
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string describe(std::string_view name) { return std::string(name); }

std::string describe(const PageInfo& page) {
  return std::format("{} x {} px", page.width, page.height);
}

std::string describe(const ClipInfo& clip) {
  return std::format("{} ({:.4g} s, {})", clip.name, clip.duration, name_of(clip.loop));
}

std::string describe(const ControlInfo& control) {
  return std::format("{} ({} to {})", control.name, control.min, control.max);
}

// "2 bones       hips, spine", wrapped between items.
template <typename Item>
std::string list_text(std::string_view noun, const std::vector<Item>& items) {
  constexpr std::size_t indent = 14;
  constexpr std::size_t line_width = 80;
  std::string text;
  std::string line = counted(items.size(), noun);
  for (std::size_t i = 0; i < items.size(); ++i) {
    std::string item = " " + describe(items[i]) + (i + 1 < items.size() ? "," : "");
    std::ranges::replace(item, '\n', ' ');  // or a name could pass for a finding
    if (i > 0 && line.size() + item.size() > line_width) {
      text += line + '\n';
      line.clear();
    }
    line.resize(std::max(line.size(), indent), ' ');
    line += item;
  }
  return text + line + '\n';
}

std::string summary_text(const Rig& rig) {
  std::string text =
      std::format("canvas         {} x {} px\n", rig.canvas().width, rig.canvas().height) +
      list_text("atlas page", pages_of(rig)) + list_text("bone", names_in(rig, Kind::bone)) +
      list_text("part", names_in(rig, Kind::part)) + list_text("clip", clips_of(rig)) +
      list_text("control", controls_of(rig));
  for (const Kind kind : optional_kinds) {
    text += rig.count(kind) > 0 ? list_text(name_of(kind), names_in(rig, kind)) : "";
  }
  return text;
}

// What follows from a file's being missing is no news.
bool comes_of_empty_file(const Finding& finding) {
  return finding.code == "empty-art" || finding.code == "uv-outside" || finding.code == "bad-sound";
}

}  // namespace

CheckReport check_source(const std::filesystem::path& path) {
  CheckReport report = {.source = path_text(path)};
  LoadReport loading = {.missing = &report.findings};
  const Source source = load_source(path, loading);
  report.notices = std::move(loading.notices);
  const auto* character = std::get_if<Character>(&source);
  if (character == nullptr) {
    report.rig = std::get<Baked>(source).rig;
    return report;
  }
  std::ranges::move(changed_inputs(path), std::back_inserter(report.notices));
  const bool lacks_files = !report.findings.empty();
  std::ranges::copy_if(
      check(*character), std::back_inserter(report.findings),
      [&](const Finding& finding) { return !lacks_files || !comes_of_empty_file(finding); });
  if (count_errors(report.findings) == 0) {
    Baked baked = about_file(path, [&] { return bake(*character); });
    std::ranges::move(diagnose(*character, baked.rig), std::back_inserter(report.findings));
    report.rig = baked.rig;
    std::ranges::move(baked.notices, std::back_inserter(report.notices));
  }
  return report;
}

std::string check_text(const CheckReport& report) {
  std::string text;
  for (const Finding& finding : report.findings) {
    text +=
        std::format("{}: {}: {}; {}\n", finding.severity == Severity::error ? "error" : "warning",
                    finding.subject, finding.cause, finding.remedy);
  }
  for (const std::string& notice : report.notices) {
    text += "notice: " + notice + '\n';
  }
  if (report.rig) {
    text += summary_text(*report.rig);
  }
  const std::size_t errors = count_errors(report.findings);
  return text + std::format("{}: {}, {}", report.source, counted(errors, "error"),
                            counted(report.findings.size() - errors, "warning"));
}

}  // namespace pliant
