#include "inspect/json.hpp"

#include <format>
#include <nlohmann/json.hpp>

#include "character/names.hpp"
#include "inspect/summary.hpp"

namespace pliant {
namespace {

// Keeps the order of keys, and prints a float with just the digits that give its bits back.
using Json = nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool,
                                  std::int64_t, std::uint64_t, float>;

// A file's name need not be valid UTF-8.
std::string to_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json part_json(const Rig& rig, const PartView& part) {
  const std::string prefix =
      part.prop < 0 ? "" : std::string(rig.name(Kind::prop, part.prop)) + "/";
  Json vertices = Json::array();
  for (const Vec2 vertex : part.vertices) {
    vertices.push_back(vertex.x);
    vertices.push_back(vertex.y);
  }
  return {{"name", prefix + std::string(part.name)},
          {"opacity", part.opacity},
          {"vertices", std::move(vertices)}};
}

Json summary_json(const Rig& rig) {
  const Rect canvas = rig.canvas();
  Json summary = {
      {"canvas",
       {{"x", canvas.x}, {"y", canvas.y}, {"width", canvas.width}, {"height", canvas.height}}},
      {"pages", Json::array()},
      {"bones", names_in(rig, Kind::bone)},
      {"parts", names_in(rig, Kind::part)},
      {"clips", Json::array()},
      {"controls", Json::array()}};
  for (const PageInfo& page : pages_of(rig)) {
    summary["pages"].push_back({{"width", page.width}, {"height", page.height}});
  }
  for (const ClipInfo& clip : clips_of(rig)) {
    summary["clips"].push_back(
        {{"name", clip.name}, {"duration", clip.duration}, {"loop", name_of(clip.loop)}});
  }
  for (const ControlInfo& control : controls_of(rig)) {
    summary["controls"].push_back({{"name", control.name},
                                   {"min", control.min},
                                   {"max", control.max},
                                   {"rest", control.rest}});
  }
  for (const Kind kind : optional_kinds) {
    summary[std::string(name_of(kind)) + "s"] = names_in(rig, kind);
  }
  return summary;
}

}  // namespace

std::string pose_json(const Actor& actor) {
  const Rig& rig = actor.rig();
  Json bones = Json::object();
  for (int bone = 0; bone < rig.count(Kind::bone); ++bone) {
    const Affine world = actor.bone_world(bone);
    bones[std::string(rig.name(Kind::bone, bone))] = {
        {"x", world.origin.x}, {"y", world.origin.y}, {"rotation", angle_of(world.x_axis)}};
  }
  Json parts = Json::array();
  for (int part = 0; part < actor.visible_part_count(); ++part) {
    parts.push_back(part_json(rig, actor.visible_part(part)));
  }
  return to_text({{"bones", std::move(bones)}, {"parts", std::move(parts)}});
}

std::string check_json(const CheckReport& report) {
  Json findings = Json::array();
  for (const Finding& finding : report.findings) {
    findings.push_back({{"severity", finding.severity == Severity::error ? "error" : "warning"},
                        {"code", finding.code},
                        {"subject", finding.subject},
                        {"cause", finding.cause},
                        {"remedy", finding.remedy}});
  }
  return to_text({{"source", report.source},
                  {"ok", report.rig.has_value()},
                  {"findings", std::move(findings)},
                  {"notices", report.notices},
                  {"summary", report.rig ? summary_json(*report.rig) : Json()}});
}

std::string bench_json(const BenchResult& result) {
  // The hash is a string, because many readers round a number to 53 bits.
  return to_text({{"us_per_actor_frame", result.us_per_actor_frame},
                  {"bytes_per_actor", result.bytes_per_actor},
                  {"allocations_per_frame", result.allocations_per_frame},
                  {"pose_hash", std::format("{:016x}", result.pose_hash)}});
}

}  // namespace pliant
