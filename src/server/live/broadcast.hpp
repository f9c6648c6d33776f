// Server-Sent Events for many readers, of whom a slow one holds up nobody.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

namespace pliant::server {

// In the order in which a new reader needs them.
enum class Topic { info, settings, audience, pose, claim, action };

// For any thread. It must outlive its readers.
class Broadcast {
 public:
  static constexpr std::size_t most_readers = 64;

  // A reader that is behind gets only the newest of each topic, but for actions.
  void send(Topic topic, std::string_view json);

  // A WebResponse's stream, which starts with the present state. Throws a Refusal if there are too
  // many.
  std::function<std::string()> add_reader();

  bool has_readers() const;

  // Whether a pose was sent that recently.
  bool has_pose_within(std::chrono::seconds age) const;

  // Ends every stream, and each later one at once.
  void close();

 private:
  struct Event {
    Topic topic;
    std::string text;
    std::chrono::steady_clock::time_point time;
  };
  using Backlog = std::deque<std::shared_ptr<const Event>>;

  bool is_pose_within(std::chrono::seconds age) const;
  std::string wait_for_events(Backlog& backlog);

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::map<Topic, std::shared_ptr<const Event>> newest_;
  std::list<Backlog> backlogs_;
  bool is_closed_ = false;
};

}  // namespace pliant::server
