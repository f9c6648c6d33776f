// A job's request or result: JSON in which {"piece": N} stands for a run of bytes sent beside it.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <pliant/character.hpp>

#include "character/json/reader.hpp"
#include "character/scene.hpp"
#include "io/files.hpp"

namespace pliant::workshop {

// The characters of a scene, by the spelling of their sources.
using Sources = std::map<std::string, Character>;

class Request {
 public:
  // The first piece is the JSON.
  explicit Request(std::vector<Bytes> pieces);

  JsonReader fields() const { return JsonReader(json_); }
  const Bytes& bytes(JsonReader value) const;
  std::filesystem::path path(std::string_view key) const;

  // From the fields `parcel` and `sources`.
  bool holds_scene() const;
  Scene scene() const;
  Sources sources() const;
  Character character() const;  // a scene comes staged

 private:
  Character unpack(JsonReader parcel) const;

  std::vector<Bytes> pieces_;
  Json json_;
};

// Collects the bytes that a result's JSON refers to.
class Reply {
 public:
  Json bytes(Bytes piece);
  Json parcel(const Character& character);
  Json parcel(const Scene& scene);

  void send(const Json& result) const;

 private:
  std::vector<Bytes> pieces_;
};

Json lines_json(const std::vector<std::string>& lines);

void report_progress(std::string_view stage, float fraction);

}  // namespace pliant::workshop
