#include "server/editor/editor_server.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "server/editor/commit.hpp"
#include "server/editor/shelf.hpp"
#include "server/site.hpp"
#include "system/native/environment.hpp"
#include "system/program.hpp"

namespace pliant::server {
namespace {

using nlohmann::json;

Refusal malformed(const std::string& cause) {
  return {WebResponse::bad_request, Error(cause, "reload the page")};
}

std::string parameter(const WebRequest& request, const std::string& name) {
  const auto found = request.query.find(name);
  if (found == request.query.end()) {
    throw malformed("the request has no " + name);
  }
  return found->second;
}

fs::path path_in(const WebRequest& request) { return from_page_path(parameter(request, "path")); }

WebResponse json_response(const json& value) {
  return {value.dump(-1, ' ', false, json::error_handler_t::replace), "application/json"};
}

json path_or_null(const fs::path& path) { return path.empty() ? json() : json(page_path(path)); }

json paths_json(const std::vector<fs::path>& paths) {
  json list = json::array();
  std::ranges::transform(paths, std::back_inserter(list), page_path);
  return list;
}

json listing_json(const OpenSource& open) {
  json files = json::array();
  for (const auto& [file, version] : open.versions) {
    files.push_back(
        {{"path", page_path(file)}, {"version", version}, {"needed", open.targets.contains(file)}});
  }
  return {{"path", page_path(open.source.path)},
          {"name", open.source.name},
          {"home", path_or_null(open.is_writable ? open.source.home : fs::path())},
          {"pictures", paths_json(open.source.pictures)},
          {"problem", open.problem},
          {"files", files}};
}

json cards_json(const std::vector<Card>& cards) {
  json list = json::array();
  for (const Card& card : cards) {
    list.push_back({{"path", page_path(card.path)},
                    {"name", card.name},
                    {"kind", card.kind},
                    {"time", card.time}});
  }
  return list;
}

// The body is a line of JSON that lists the changes, and then the contents one after another.
std::vector<Change> changes_in(std::string_view body) {
  const std::size_t line_end = body.find('\n');
  if (line_end == std::string_view::npos) {
    throw malformed("the commit lists no changes");
  }
  std::string_view contents = body.substr(line_end + 1);
  std::vector<Change> changes;
  for (const json& entry : json::parse(body.substr(0, line_end))) {
    Change change = {from_page_path(entry.at("path").get<std::string>()), entry.at("version")};
    if (std::ranges::count(changes, change.file, &Change::file) > 0) {
      throw malformed("the commit lists a file twice");
    }
    if (entry.contains("size")) {
      const std::size_t size = entry.at("size");
      if (size > contents.size()) {
        throw malformed("the commit is cut short");
      }
      change.content = contents.substr(0, size);
      contents.remove_prefix(size);
    }
    changes.push_back(change);
  }
  return changes;
}

std::string draft_name(const WebRequest& request) {
  std::string name = parameter(request, "name");
  if (name.empty() ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos) {
    throw malformed("a draft can't have this name");
  }
  return name;
}

json draft_names(const fs::path& folder) {
  json names = json::array();
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (!entry.path().has_extension()) {
      names.push_back(slashed_text(entry.path().filename()));
    }
  }
  return names;
}

// A page may have threads, which the vision model runs on, only if it is cut off from other sites.
WebResponse isolated(WebResponse page) {
  page.headers["Cross-Origin-Opener-Policy"] = "same-origin";
  page.headers["Cross-Origin-Embedder-Policy"] = "require-corp";
  return page;
}

Refusal unknown_request() {
  return {WebResponse::not_found, Error("there is no such request", "reload the page")};
}

}  // namespace

Places usual_places() {
  const fs::path home = chosen_home();
  Places places = {share_folder() / "editor", share_folder(),
                   home.empty() ? documents_folder() / "Pliant" : home, own_state_folder()};
  // Without a slash at the end, which would count as a step.
  places.library = (resolved(fs::absolute(places.library)) / "").parent_path();
  return places;
}

int usual_port(const fs::path& key) {
  // Below those that systems hand out as free.
  constexpr int first_port = 20000;
  constexpr int port_count = 10000;
  return first_port + static_cast<int>(hash_of(slashed_text(key)) % port_count);
}

fs::path baked_file(const Places& places, const fs::path& source) {
  return places.state / "baked" / (hexadecimal(hash_of(slashed_text(source))) + ".pliant");
}

EditorServer::EditorServer(Places places, Knowledge knowledge, const fs::path& source)
    : places_(std::move(places)), knowledge_(std::move(knowledge)), reach_(knowledge_.describe) {
  if (!source.empty()) {
    first_source_ = reach_.open(resolved(fs::absolute(source)), true).source.path;
  }
}

int EditorServer::usual_port() const {
  return server::usual_port(first_source_.empty() ? places_.library : first_source_);
}

void EditorServer::resume_studio() {
  if (!first_source_.empty() && !version_of(baked_file(places_, first_source_)).empty()) {
    go_live(first_source_);
  }
}

WebResponse EditorServer::answer(const WebRequest& request) {
  if (request.method == "POST") {
    if (!is_same_secret(request.authorization, "Bearer " + token_)) {
      throw Refusal(WebResponse::unauthorized,
                    Error("the request lacks this run's token", "reload the page"));
    }
    try {
      constexpr std::string_view calls = "/api/render-";
      if (knowledge_.render && request.path.starts_with(calls)) {
        return data_response(knowledge_.render(request.path.substr(calls.size()), request.body));
      }
      const std::scoped_lock lock(files_mutex_);
      return post(request);
    } catch (const json::exception&) {
      throw malformed("the request is damaged");
    }
  }
  if (request.path == "/model/weights") {
    try {
      return data_response(knowledge_.planner_weights());
    } catch (const Error& error) {
      throw Refusal(WebResponse::not_found, error);
    }
  }
  if (request.path == "/api/thumbnail" && knowledge_.thumbnail) {
    return thumbnail(path_in(request));
  }
  if (request.path.starts_with("/api/")) {
    const std::scoped_lock lock(files_mutex_);
    return get(request);
  }
  if (request.path == "/site.json") {
    return json_response({{"host", knowledge_.render ? "program" : "app"}});
  }
  return isolated(
      site_file(request.path.starts_with("/kits/") ? places_.shipped : places_.site, request.path));
}

WebResponse EditorServer::get(const WebRequest& request) {
  if (request.path == "/api/launch") {
    return json_response({{"token", token_}, {"source", path_or_null(first_source_)}});
  }
  if (request.path == "/api/shelf") {
    return json_response({{"library", slashed_text(places_.library)},
                          {"samples", cards_json(sample_cards(places_))},
                          {"recent", cards_json(recent_cards(places_))}});
  }
  if (request.path == "/api/list") {
    return json_response(listing_json(reach_.refresh(path_in(request))));
  }
  if (request.path == "/api/file") {
    const fs::path file = path_in(request);
    reach_.require_readable(file);
    return data_response(read_whole(file));
  }
  if (request.path == "/api/is-baked") {
    return json_response(!version_of(baked_file_of(request)).empty());
  }
  if (request.path == "/api/drafts") {
    return json_response(draft_names(drafts_folder(request)));
  }
  if (request.path == "/api/draft") {
    return data_response(read_whole(drafts_folder(request) / draft_name(request)));
  }
  throw unknown_request();
}

WebResponse EditorServer::post(const WebRequest& request) {
  if (request.path == "/api/open" || request.path == "/api/borrow") {
    return open(path_in(request), request.path == "/api/open");
  }
  if (request.path == "/api/new-folder") {
    return make_folder(request);
  }
  if (request.path == "/api/go-live") {
    return go_live(path_in(request));
  }
  if (request.path == "/api/baked") {
    write_atomically(baked_file_of(request), request.body);
    return {};
  }
  if (request.path == "/api/quit" && knowledge_.quit) {
    knowledge_.quit();
    return {};
  }
  if (request.path == "/api/commit") {
    const fs::path folder = path_in(request);
    reach_.require_writable(folder);
    return json_response(commit(folder, changes_in(request.body)));
  }
  if (request.path == "/api/draft") {
    write_atomically(drafts_folder(request) / draft_name(request), request.body);
    return {};
  }
  if (request.path == "/api/drop-draft") {
    std::error_code ignored;
    fs::remove(drafts_folder(request) / draft_name(request), ignored);
    fs::remove(drafts_folder(request), ignored);  // only if it is empty
    return {};
  }
  throw unknown_request();
}

WebResponse EditorServer::open(const fs::path& path, bool is_for_editing) {
  if (!reach_.leads_to(path) && !is_on_shelf(places_, path)) {
    throw out_of_reach(path);
  }
  const bool is_writable = is_for_editing && !lies_within(places_.samples(), path);
  const OpenSource& opened = reach_.open(path, is_writable);
  if (is_writable) {
    remember_opening(places_, opened.source);
  }
  return json_response(listing_json(opened));
}

WebResponse EditorServer::make_folder(const WebRequest& request) {
  fs::path parent = places_.library;
  if (request.query.contains("path")) {
    const OpenSource& neighbour = reach_.require_open(path_in(request));
    parent = neighbour.is_writable ? neighbour.source.path.parent_path() : parent;
  }
  return json_response(page_path(reach_.allot_folder(parent, parameter(request, "name"))));
}

WebResponse EditorServer::thumbnail(const fs::path& path) {
  if (const std::scoped_lock lock(files_mutex_);
      !reach_.leads_to(path) && !is_on_shelf(places_, path)) {
    throw out_of_reach(path);
  }
  const std::scoped_lock lock(one_thumbnail_at_a_time_);
  return data_response(knowledge_.thumbnail(path), "image/png");
}

WebResponse EditorServer::go_live(const fs::path& path) {
  const fs::path& source = reach_.require_open(path).source.path;
  std::unique_ptr<Studio>& studio = studios_[source];
  // One that only pointed to another program's studio can't tell whether that still runs.
  if (!studio || !studio->is_serving()) {
    studio = knowledge_.start_studio(source);
  }
  return json_response({{"address", local_address(studio->port())}, {"remark", studio->remark()}});
}

fs::path EditorServer::baked_file_of(const WebRequest& request) const {
  return baked_file(places_, reach_.require_open(path_in(request)).source.path);
}

fs::path EditorServer::drafts_folder(const WebRequest& request) const {
  const fs::path& source = reach_.require_open(path_in(request)).source.path;
  return places_.state / "drafts" / hexadecimal(hash_of(slashed_text(source)));
}

}  // namespace pliant::server
