#include "server/live/relay.hpp"

#include <utility>

#include "server/live/messages.hpp"
#include "server/site.hpp"

namespace pliant::server {
namespace {

constexpr std::size_t most_pose_kilobytes = 16;
constexpr std::size_t longest_studio_id = 256;
constexpr std::chrono::seconds studio_timeout(2);
constexpr std::chrono::milliseconds chore_interval(250);
constexpr int chores_between_saves = 4;

// MediaPipe builds functions from text. Only its Worker may, which can reach nothing but this site.
constexpr const char* tracking_policy =
    "default-src 'none'; script-src 'self' 'unsafe-eval' 'wasm-unsafe-eval'; connect-src 'self'";

WebResponse done() { return {.status = WebResponse::no_content}; }

Refusal no_studio() {
  return {WebResponse::conflict, Error("no studio is open", "open this address in a browser")};
}

}  // namespace

Relay::Relay(const Performer& performer, fs::path site, const fs::path& memory, Warn warn)
    : site_(std::move(site)),
      warn_(std::move(warn)),
      name_(performer.name),
      id_(slashed_text(memory.filename())),
      keeps_clips_(performer.keep_clip != nullptr),
      keepsakes_(memory),
      character_(performer, std::bind_front(&Relay::announce, this)) {
  broadcast_.send(Topic::settings, keepsakes_.settings());
  chores_ = std::thread(&Relay::do_chores, this);
}

Relay::~Relay() { close(); }

void Relay::close() {
  broadcast_.close();
  {
    const std::scoped_lock lock(closing_mutex_);
    is_closing_ = true;
  }
  closing_.notify_all();
  if (chores_.joinable()) {
    chores_.join();
  }
  save_settings();
}

// The studio is not linkable: opening it takes the stream over, and may start the camera.
ServerRules Relay::rules() {
  constexpr std::size_t other_requests = 32;
  return {.largest_body = std::size_t{32} << 20,
          .threads = Broadcast::most_readers + other_requests,
          .linkable = {"/obs"},
          .detectable = {"/ping"}};
}

WebResponse Relay::answer(const WebRequest& request) {
  if (request.path.starts_with("/api/")) {
    return act(request);
  }
  return request.method == "POST" ? post(request) : get(request);
}

WebResponse Relay::get(const WebRequest& request) {
  if (request.path == "/ping") {
    return done();
  }
  if (request.path == "/live/events") {
    return events(request);
  }
  if (request.path == "/live/info") {
    return json_answer(info(character_.version()));
  }
  if (request.path == "/live/character") {
    return data_response(character_.bytes());
  }
  if (request.path == "/live/settings") {
    return json_answer(keepsakes_.settings());
  }
  if (request.path == "/live/background") {
    return keepsakes_.background();
  }
  if (request.path == "/api") {
    return json_answer(json_text(keepsakes_.actions()));
  }
  return page(request.path);
}

WebResponse Relay::events(const WebRequest& request) {
  const std::shared_ptr<void> token = request.query.contains("obs") ? obs_token_ : nullptr;
  return {.media_type = "text/event-stream",
          .stream = [token, next = broadcast_.add_reader()] { return next(); }};
}

WebResponse Relay::page(const std::string& path) const {
  WebResponse response = site_file(site_, path == "/obs" ? "/obs.html" : path);
  if (path.starts_with("/tracking/")) {
    response.headers["Content-Security-Policy"] = tracking_policy;
  }
  return response;
}

WebResponse Relay::post(const WebRequest& request) {
  if (request.path == "/live/pose" || request.path == "/live/settings" ||
      request.path == "/live/claim") {
    pass_on(request);
    return done();
  }
  if (request.path == "/live/background") {
    keepsakes_.set_background(request.body);
    return done();
  }
  if (request.path == "/live/clip") {
    const std::string name =
        character_.keep_clip(required_parameter(request, "name"), request.body);
    return json_answer(json_text({{"name", name}}));
  }
  throw Refusal(WebResponse::not_found, Error("there is no such request", "check the address"));
}

void Relay::pass_on(const WebRequest& request) {
  const std::string studio = required_parameter(request, "studio").substr(0, longest_studio_id);
  const std::scoped_lock lock(owner_mutex_);
  if (request.path == "/live/claim") {
    broadcast_.send(Topic::claim, json_text({{"studio", studio}}));
  } else if (!owner_.empty() && owner_ != studio) {
    throw Refusal(WebResponse::conflict,
                  Error("another studio drives this character", "close it, or take over"));
  } else if (request.path == "/live/pose") {
    parse_object(request.body, most_pose_kilobytes);
    broadcast_.send(Topic::pose, request.body);
  } else {
    keepsakes_.set_settings(request.body);
    broadcast_.send(Topic::settings, request.body);
  }
  owner_ = studio;
}

// An old browser sends a GET for another site without saying so, and only the key tells it apart.
WebResponse Relay::act(const WebRequest& request) {
  const auto key = request.query.find("key");
  const bool has_key = key != request.query.end() && is_same_secret(key->second, keepsakes_.key());
  if (request.method != "POST" && !has_key) {
    throw Refusal(WebResponse::forbidden,
                  Error("a GET needs this character's key",
                        "copy the address from the studio, or send a POST"));
  }
  const Actions actions = keepsakes_.actions();
  const bool is_live = broadcast_.has_pose_within(studio_timeout);
  if (actions.empty() && !is_live) {
    throw no_studio();
  }
  const std::string event = action_event(request, actions);
  if (!is_live) {
    throw no_studio();
  }
  broadcast_.send(Topic::action, event);
  return done();
}

std::string Relay::info(const std::string& version) const {
  return json_text({{"name", name_},
                    {"id", id_},
                    {"version", version},
                    {"key", keepsakes_.key()},
                    {"keepsClips", keeps_clips_}});
}

void Relay::announce(const std::string& version, const std::string& problem) {
  if (!problem.empty()) {
    warn_(problem);
  }
  broadcast_.send(Topic::info, info(version));
}

void Relay::count_audience() {
  const bool is_reading = obs_token_.use_count() > 1;
  if (std::exchange(is_obs_reading_, is_reading) != is_reading) {
    broadcast_.send(Topic::audience, json_text({{"hasObs", is_reading}}));
  }
}

void Relay::save_settings() {
  try {
    keepsakes_.save_settings();
  } catch (const Error& error) {
    if (!std::exchange(has_warned_of_saving_, true)) {
      warn_(std::string("the settings will be forgotten: ") + error.what());
    }
  }
}

void Relay::do_chores() {
  const auto rest = [this] {
    std::unique_lock lock(closing_mutex_);
    return !closing_.wait_for(lock, chore_interval, [this] { return is_closing_; });
  };
  for (int round = 0; rest(); round = (round + 1) % chores_between_saves) {
    if (round == 0) {
      save_settings();
    }
    count_audience();
    if (broadcast_.has_readers()) {
      character_.watch();
    }
  }
}

}  // namespace pliant::server
