#include "server/site.hpp"

#include <map>

namespace pliant::server {
namespace {

// No script but the site's own, and no way to send anything elsewhere.
constexpr const char* site_policy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; "
    "img-src 'self' blob: data:; media-src 'self' blob:; font-src 'self' data:; "
    "connect-src 'self' blob: data:; worker-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'";

std::string media_type_of(const fs::path& file) {
  static const std::map<std::string, std::string> types = {
      {".css", "text/css; charset=utf-8"},
      {".html", "text/html; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".json", "application/json"},
      {".mjs", "text/javascript; charset=utf-8"},
      {".png", "image/png"},
      {".svg", "image/svg+xml"},
      {".txt", "text/plain; charset=utf-8"},
      {".wasm", "application/wasm"},
      {".woff2", "font/woff2"},
  };
  const auto found = types.find(slashed_text(file.extension()));
  return found == types.end() ? "application/octet-stream" : found->second;
}

}  // namespace

WebResponse site_file(const fs::path& site, const std::string& path) {
  const fs::path inner = from_page_path(path == "/" ? "index.html" : path.substr(1));
  const fs::path file = site / inner.relative_path();
  if (path == "/" && !fs::exists(file)) {
    throw Error("Pliant's pages are missing", "run `./dev build`, or install Pliant again")
        .about(slashed_text(site));
  }
  if (!lies_within(resolved(site), resolved(file))) {
    throw Refusal(WebResponse::not_found, Error("there is no such page", "check the address"));
  }
  return {
      .body = read_whole(file),
      .media_type = media_type_of(file),
      .headers = {{"Content-Security-Policy", site_policy}, {"Referrer-Policy", "same-origin"}}};
}

}  // namespace pliant::server
