#include "service/openapi.hpp"

#include <format>
#include <nlohmann/json.hpp>

#include "service/form.hpp"

namespace pliant {

std::string_view openapi_outline();  // CMake embeds it

namespace service {
namespace {

using Document = nlohmann::ordered_json;

Document value_schema(const Field& field) {
  switch (field.kind) {
    case FieldKind::file:
      return {{"type", "string"}, {"format", "binary"}};
    case FieldKind::flag:
      return {{"type", "boolean"}};
    case FieldKind::number:
    case FieldKind::whole_number:
      return {{"type", field.kind == FieldKind::number ? "number" : "integer"},
              {"minimum", field.least},
              {"maximum", field.most}};
    case FieldKind::text:
      break;
  }
  Document schema = {{"type", "string"}};
  if (field.name == "format") {
    for (const Format& format : result_formats()) {
      schema["enum"].push_back(format.name);
    }
    schema["default"] = result_formats().front().name;
    return schema;
  }
  schema["pattern"] = field.pattern;
  schema["maxLength"] = longest_value;
  if (!field.example.empty()) {
    schema["examples"].push_back(field.example);
  }
  return schema;
}

Document field_schema(const Field& field) {
  Document schema = value_schema(field);
  if (field.repeats) {
    schema = {{"type", "array"}, {"items", schema}, {"maxItems", most_values}};
  }
  schema["description"] = field.meaning;
  return schema;
}

}  // namespace

std::string openapi_text(const Settings& settings) {
  Document document = Document::parse(openapi_outline());
  document["info"]["version"] = settings.version;
  if (settings.token.empty()) {
    document["security"] = Document::array();
  }
  Document& schemas = document["components"]["schemas"];
  for (const Field& field : form_fields()) {
    schemas["Form"]["properties"][field.name] = field_schema(field);
  }
  for (const LimitInfo& limit : limit_table()) {
    schemas["Limits"]["required"].push_back(limit.name);
    schemas["Limits"]["properties"][limit.name] = {
        {"type", "integer"},
        {"description", std::format("{}. Here {}.", limit.meaning, settings.limits.*limit.value)}};
  }
  for (const Document::json_pointer& place :
       {"/paths/~1v1~1render/post/responses/200/content"_json_pointer,
        "/paths/~1v1~1jobs~1{id}~1result/get/responses/200/content"_json_pointer}) {
    for (const Format& format : result_formats()) {
      document[place][format.media_type] = Document::object();
    }
  }
  return document.dump(2) + '\n';
}

}  // namespace service
}  // namespace pliant
