// All that `pliant edit` and the app do for the page: it serves the site, and keeps files. The
// requests are listed in docs/editor-internals.md.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "server/editor/reach.hpp"
#include "server/editor/source.hpp"
#include "server/server.hpp"

namespace pliant::server {

// The site and samples beside the program, and the user's folders, or those in $PLIANT_HOME.
Places usual_places();

// The same on each run, so that a page which outlived its server finds the next.
int usual_port(const fs::path& key);

// Where a source's .pliant file is kept, once the page has baked it for the studio.
fs::path baked_file(const Places& places, const fs::path& source);

class EditorServer {
 public:
  // An empty `source` starts on the start page. Throws Error for one that can't be opened.
  EditorServer(Places places, Knowledge knowledge, const fs::path& source);

  // That of the first source, or else of the library.
  int usual_port() const;

  // Starts the first source's studio if the page has ever baked for it, so that OBS needs no click.
  // Call it before the first request. Throws Error.
  void resume_studio();

  // For any thread.
  WebResponse answer(const WebRequest& request);

 private:
  WebResponse get(const WebRequest& request);
  WebResponse post(const WebRequest& request);
  WebResponse open(const fs::path& path, bool is_for_editing);
  WebResponse make_folder(const WebRequest& request);
  WebResponse thumbnail(const fs::path& path);
  WebResponse go_live(const fs::path& path);
  fs::path baked_file_of(const WebRequest& request) const;
  fs::path drafts_folder(const WebRequest& request) const;

  Places places_;
  Knowledge knowledge_;
  std::string token_ = random_name();
  fs::path first_source_;
  std::mutex one_thumbnail_at_a_time_;
  std::mutex files_mutex_;  // for reach_, and so that no request sees half a commit
  Reach reach_;
  std::map<fs::path, std::unique_ptr<Studio>> studios_;  // by source; also under files_mutex_
};

}  // namespace pliant::server
