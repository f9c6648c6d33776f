#include "authoring_api/calls.hpp"

#include <algorithm>
#include <array>
#include <string>

#include <pliant/build.hpp>

#include "character/assets.hpp"
#include "character/check.hpp"
#include "character/diagnose.hpp"
#include "character/file_namer.hpp"
#include "character/json/document.hpp"
#include "character/json/reader.hpp"
#include "character/parcel.hpp"
#include "character/rig_file.hpp"

namespace pliant::authoring {
namespace {

using Data = std::span<const std::byte>;

// In the order of all_art() and all_sounds().
struct Paths {
  std::vector<std::string> art;
  std::vector<std::string> sounds;
};

template <typename Content>
auto noting_path_in(std::vector<std::string>& paths) {
  return [&paths](const AssetFile& file) {
    paths.push_back(file.path);
    return Content();
  };
}

Paths paths_in(JsonReader request) {
  Paths paths;
  character_from_json(request.at("document").text(), noting_path_in<Image>(paths.art),
                      noting_path_in<std::vector<std::byte>>(paths.sounds));
  return paths;
}

Character character_in(JsonReader request, Data assets) {
  return character_from_parcel(request.at("document").text(), assets);
}

Reply as_document(const Character& character, const Paths& paths) {
  return {{{"document", character_to_json(character, paths.art, paths.sounds)}}};
}

Json list_of(const std::vector<std::string>& texts) {
  return JsonArray(texts.begin(), texts.end());
}

Reply list_files(JsonReader request, Data /*data*/) {
  const Paths paths = paths_in(request);
  return {{{"art", list_of(paths.art)}, {"sounds", list_of(paths.sounds)}}};
}

Reply format_document(JsonReader request, Data assets) {
  return as_document(character_in(request, assets), paths_in(request));
}

Reply call_add_bone(JsonReader request, Data assets) {
  Character character = character_in(request, assets);
  add_bone(character, request.at("id").text(), request.at("parent").text(),
           request.at("start").point(), request.at("end").point());
  return as_document(character, paths_in(request));
}

// The picture's pixels follow the assets.
Reply call_cover_part(JsonReader request, Data data) {
  Image picture(request.at("width").integer(0, max_picture_side),
                request.at("height").integer(0, max_picture_side));
  const auto pixels = std::as_writable_bytes(std::span(picture.values));
  std::ranges::copy(data.last(pixels.size()), pixels.begin());
  Character character = character_in(request, data);
  const std::string& id = request.at("id").text();
  cover_part(character, id, std::move(picture), request.at("origin").point(),
             {request.at("cell_size").number()});

  Paths paths = paths_in(request);
  std::vector<std::string> names = paths.art;
  for (std::string& name : names) {
    name.erase(0, name.rfind('/') + 1);
  }
  const std::string path = "art/" + FileNamer(names).name(id, ".png");
  paths.art.insert(paths.art.begin() + std::ssize(character.art) - 1, path);
  Reply reply = as_document(character, paths);
  reply.fields.push_back({"path", path});
  return reply;
}

Reply call_weight_part(JsonReader request, Data assets) {
  Character character = character_in(request, assets);
  std::vector<std::string> bones;
  for (const JsonReader bone : request.at("bones").items()) {
    bones.push_back(bone.text());
  }
  weight_part(character, request.at("id").text(), bones);
  return as_document(character, paths_in(request));
}

Reply call_check(JsonReader request, Data assets) {
  const Character character = character_in(request, assets);
  std::vector<Finding> findings = check(character);
  if (findings.empty() || findings.front().severity != Severity::error) {
    std::ranges::move(diagnose(character, bake(character).rig), std::back_inserter(findings));
  }
  JsonArray rows;
  for (const auto& [severity, code, subject, cause, remedy] : findings) {
    rows.emplace_back(
        JsonArray{severity == Severity::error ? "error" : "warning", code, subject, cause, remedy});
  }
  return {{{"findings", std::move(rows)}}};
}

// The data is a .pliant file without its pages, and then their pixels.
Reply call_bake(JsonReader request, Data assets) {
  const Baked baked = bake(character_in(request, assets));
  std::vector<std::byte> data =
      rig_file(baked.rig, std::vector<std::vector<std::byte>>(baked.pages.size()));
  const std::size_t rig_size = data.size();
  JsonArray sizes;
  for (const Image& page : baked.pages) {
    sizes.emplace_back(JsonArray{page.width, page.height});
    const Data pixels = std::as_bytes(std::span(page.values));
    data.insert(data.end(), pixels.begin(), pixels.end());
  }
  return {
      {{"rig_size", rig_size}, {"pages", std::move(sizes)}, {"notices", list_of(baked.notices)}},
      std::move(data)};
}

// The data is a PNG of each of the "sizes", and then the file that bake gave.
Reply add_pages(JsonReader request, Data data) {
  std::vector<std::vector<std::byte>> pages;
  for (const JsonReader size : request.at("sizes").items()) {
    const Data page = data.first(static_cast<std::size_t>(std::get<double>(size.json().data)));
    pages.emplace_back(page.begin(), page.end());
    data = data.subspan(page.size());
  }
  std::string fault;
  const std::optional<Rig> rig = Rig::load(data, &fault);
  if (!rig) {
    throw Error(fault);
  }
  return {{}, rig_file(*rig, pages)};
}

constexpr auto call_names = std::to_array<std::string_view>(
    {"files", "format", "add_bone", "cover_part", "weight_part", "check", "bake", "add_pages"});
constexpr std::array calls = {list_files,       format_document, call_add_bone, call_cover_part,
                              call_weight_part, call_check,      call_bake,     add_pages};

}  // namespace

Reply call(std::string_view request, Data data) {
  const Json document = parse_json(request);
  const JsonReader root(document);
  return calls.at(root.at("call").choice(call_names))(root, data);
}

}  // namespace pliant::authoring
