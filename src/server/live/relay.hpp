// Serves the studio, and passes its settings and control values on to the pages that show them.
// docs/studio-server.md lists the requests.
#pragma once

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <thread>

#include "server/live/broadcast.hpp"
#include "server/live/keepsakes.hpp"
#include "server/live/watched_character.hpp"
#include "server/server.hpp"

namespace pliant::server {

// Takes one line for the user, from any thread.
using Warn = std::function<void(std::string_view)>;

class Relay {
 public:
  // `memory` is this character's folder of settings. Throws Error if the character is broken.
  Relay(const Performer& performer, fs::path site, const fs::path& memory, Warn warn);
  ~Relay();

  static ServerRules rules();

  // For any thread.
  WebResponse answer(const WebRequest& request);

  // Ends the streams of events, so that the server can stop, and saves the settings.
  void close();

 private:
  WebResponse get(const WebRequest& request);
  WebResponse post(const WebRequest& request);
  WebResponse events(const WebRequest& request);
  WebResponse page(const std::string& path) const;
  void pass_on(const WebRequest& request);
  WebResponse act(const WebRequest& request);
  std::string info(const std::string& version) const;
  void announce(const std::string& version, const std::string& problem);
  void count_audience();
  void save_settings();
  void do_chores();

  fs::path site_;
  Warn warn_;
  std::string name_;
  std::string id_;
  bool keeps_clips_;
  Keepsakes keepsakes_;
  Broadcast broadcast_;
  WatchedCharacter character_;
  bool has_warned_of_saving_ = false;
  // Each stream that OBS reads holds a copy.
  std::shared_ptr<void> obs_token_ = std::make_shared<bool>();
  bool is_obs_reading_ = false;

  std::mutex owner_mutex_;  // also keeps a studio's messages in order
  std::string owner_;

  std::mutex closing_mutex_;
  std::condition_variable closing_;
  bool is_closing_ = false;
  std::thread chores_;
};

}  // namespace pliant::server
