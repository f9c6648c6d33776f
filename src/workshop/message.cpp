#include "workshop/message.hpp"

#include "character/parcel.hpp"
#include "character/text.hpp"
#include "formats/json_values.hpp"
#include "io/browser/host.hpp"

namespace pliant::workshop {

Request::Request(std::vector<Bytes> pieces)
    : pieces_(std::move(pieces)), json_(parse_json(host::text_in(pieces_.at(0)))) {}

const Bytes& Request::bytes(JsonReader value) const {
  return pieces_[value.at("piece").integer(1, static_cast<int>(pieces_.size()) - 1)];
}

std::filesystem::path Request::path(std::string_view key) const {
  const std::string& text = fields().at(key).text();
  return path_from_text(text.empty() ? "." : text);
}

bool Request::holds_scene() const { return fields().at("parcel").at("kind").text() == "scene"; }

Scene Request::scene() const {
  const JsonReader parcel = fields().at("parcel");
  return scene_from_parcel(parcel.at("text").text(), bytes(parcel.at("assets")));
}

Sources Request::sources() const {
  Sources sources;
  for (const JsonReader entry : items_of(fields(), "sources")) {
    const std::vector<JsonReader> pair = entry.items(2);
    sources.emplace(pair[0].text(), unpack(pair[1]));
  }
  return sources;
}

Character Request::character() const {
  if (!holds_scene()) {
    return unpack(fields().at("parcel"));
  }
  const Sources all = sources();
  return stage(scene(), [&all](const std::string& source) {
    const auto found = all.find(source);
    if (found == all.end()) {
      throw Error("the source " + in_quotes(source) + " is not open", "open the scene again");
    }
    return found->second;  // it may be asked for again
  });
}

Character Request::unpack(JsonReader parcel) const {
  return character_from_parcel(parcel.at("text").text(), bytes(parcel.at("assets")));
}

Json Reply::bytes(Bytes piece) {
  pieces_.push_back(std::move(piece));
  return JsonObject{{"piece", pieces_.size()}};
}

Json Reply::parcel(const Character& character) {
  return JsonObject{{"kind", "character"},
                    {"text", parcel_text(character)},
                    {"assets", bytes(parcel_assets(character))}};
}

Json Reply::parcel(const Scene& scene) {
  return JsonObject{
      {"kind", "scene"}, {"text", parcel_text(scene)}, {"assets", bytes(parcel_assets(scene))}};
}

void Reply::send(const Json& result) const {
  const std::string text = print_json(result);
  std::vector<host::Piece> pieces = {std::as_bytes(std::span(text))};
  pieces.insert(pieces.end(), pieces_.begin(), pieces_.end());
  host::ask_with("succeed", pieces);
}

// A line may quote a name from a file, in any encoding.
Json lines_json(const std::vector<std::string>& lines) {
  JsonArray items;
  for (const std::string& line : lines) {
    items.emplace_back(is_utf8(line) ? line : in_quotes(line));
  }
  return items;
}

void report_progress(std::string_view stage, float fraction) {
  host::ask("progress", stage, std::array{fraction});
}

}  // namespace pliant::workshop
