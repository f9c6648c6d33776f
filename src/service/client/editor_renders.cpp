#include "service/client/editor_renders.hpp"

#include <nlohmann/json.hpp>
#include <thread>

#include "io/failure.hpp"
#include "server/disk.hpp"
#include "service/client/client.hpp"
#include "service/job.hpp"

namespace pliant::service {

using namespace std::chrono_literals;

namespace {

// The body is a line of JSON, and then the files that it lists.
RemoteRender render_asked_for(std::string_view body) {
  const std::string_view line = body.substr(0, body.find('\n'));
  const nlohmann::json wish = nlohmann::json::parse(line);
  RemoteRender render = {.address = wish.at("server"), .token = wish.at("token")};
  for (const auto& [name, value] : wish.at("values").items()) {
    add_value(render.form, field_named(name),
              value.is_string() ? value.get<std::string>() : value.dump());
  }
  body.remove_prefix(std::min(line.size() + 1, body.size()));
  for (const nlohmann::json& file : wish.at("files")) {
    const std::string field = file.at("field");
    add_value(render.form, field_named(field), safe_file_name(file.value("name", ""), field));
    const std::string_view content = body.substr(0, file.at("size").get<std::size_t>());
    const auto bytes = std::as_bytes(std::span(content));
    render.files[field].assign(bytes.begin(), bytes.end());
    body.remove_prefix(content.size());
  }
  return render;
}

}  // namespace

// Goes on in the background while its page keeps asking about it.
class EditorRenders::Render {
 public:
  explicit Render(RemoteRender render)
      : thread_([this, job = std::move(render)](const std::stop_token& stop) mutable {
          run(job, stop);
        }) {}

  // Waits a moment, so that the page needs no timer, which a hidden tab would slow down.
  std::string progress() {
    asked_ = Clock::now();
    std::unique_lock lock(mutex_);
    ended_.wait_for(lock, 150ms, [this] { return is_over_; });
    if (!failure_.empty()) {
      throw Error(failure_);
    }
    const nlohmann::json news = {
        {"stage", stage_}, {"fraction", fraction_}, {"isDone", is_over_}, {"notes", warnings_}};
    return news.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  }

  std::string take_result() {
    const std::scoped_lock lock(mutex_);
    return is_over_ ? std::move(result_) : "";
  }

  bool is_abandoned() const { return Clock::now() - asked_.load() > 20s; }

 private:
  void run(RemoteRender& render, const std::stop_token& stop) {
    render.progress = [&](std::string_view stage, float fraction) {
      if (stop.stop_requested() || is_abandoned()) {
        throw cancellation();
      }
      const std::scoped_lock lock(mutex_);
      stage_ = stage;
      fraction_ = fraction;
    };
    render.take = [this](std::span<const std::byte> bytes) {
      result_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    };
    std::vector<std::string> warnings;
    std::string failure;
    try {
      warnings = render_remotely(render);
    } catch (const std::exception& error) {
      failure = failure_line(error);
    }
    const std::scoped_lock lock(mutex_);
    warnings_ = std::move(warnings);
    failure_ = std::move(failure);
    is_over_ = true;
    ended_.notify_all();
  }

  std::atomic<Clock::time_point> asked_ = Clock::now();
  std::mutex mutex_;
  std::condition_variable ended_;
  std::string stage_ = "Sending";
  float fraction_ = 0;
  bool is_over_ = false;
  std::string result_;
  std::vector<std::string> warnings_;
  std::string failure_;
  std::jthread thread_;
};

// The work is the user's own, on their own machine, so each limit is as high as it goes.
EditorRenders::EditorRenders(Settings settings) : settings_(std::move(settings)) {
  for (const LimitInfo& limit : limit_table()) {
    settings_.limits.*limit.value = limit.most;
  }
  settings_.limits.workers = 1;
  settings_.limits.queue = Limits().queue;
  settings_.token = server::random_name();
  settings_.is_offline = true;
}

std::string EditorRenders::answer(std::string_view call, std::string_view body) {
  if (call == "start") {
    return start(body);
  }
  std::unique_lock lock(mutex_);
  const auto found = renders_.find(body);
  if (found == renders_.end()) {
    throw Error("the export was interrupted", "start it again");
  }
  const std::shared_ptr<Render> render = found->second;
  if (call != "progress") {
    renders_.erase(found);
  }
  lock.unlock();
  return call == "progress" ? render->progress() : render->take_result();
}

std::string EditorRenders::start(std::string_view body) {
  RemoteRender render = render_asked_for(body);
  const std::scoped_lock lock(mutex_);
  if (render.address.empty()) {
    if (!own_service_) {
      own_service_.emplace(settings_);
    }
    render.address = own_service_->address();
    render.token = settings_.token;
  }
  std::erase_if(renders_, [](const auto& entry) { return entry.second->is_abandoned(); });
  std::string id = server::random_name();
  renders_[id] = std::make_shared<Render>(std::move(render));
  return id;
}

}  // namespace pliant::service
