#include "service/client/client.hpp"

#include <algorithm>
#include <format>
#include <nlohmann/json.hpp>
#include <regex>

#include "io/native/http.hpp"
#include "service/problem.hpp"

namespace pliant::service {
namespace {

using nlohmann::json;

constexpr std::size_t longest_text = 1 << 20;

Error not_a_service(const std::string& sign) {
  return {"doesn't answer as Pliant's render API does (" + sign + ")",
          "give the address that `pliant serve` prints"};
}

std::string text_in(const json& object, const char* key) {
  return object.contains(key) && object[key].is_string() ? object[key].get<std::string>() : "";
}

// Takes the multipart/mixed answer as it comes.
class PartReader {
 public:
  explicit PartReader(const RemoteRender& render) : render_(render) {}

  void take(std::string_view bytes) {
    pending_ += bytes;
    while (left_ ? take_content() : take_head()) {
    }
    if (pending_.size() > longest_text) {
      throw not_a_service("a part is too long");
    }
  }

  void report() const {
    const std::string stage = text_in(job_, "stage");
    const bool has_fraction = job_.contains("fraction") && job_["fraction"].is_number();
    render_.progress(stage.empty() ? "Sending" : (stage == "Done" ? "Fetching the result" : stage),
                     has_fraction ? job_["fraction"].get<float>() : 0);
  }

  const json& job() const { return job_; }
  bool has_result() const { return has_result_; }

 private:
  bool take_head() {
    constexpr std::size_t longest_head = 1024;
    static const std::regex head("Content-Type: ([^\r]*)\r\nContent-Length: ([0-9]{1,18})\r\n");
    const std::size_t end = pending_.find("\r\n\r\n");
    if (end == std::string::npos) {
      return false;
    }
    const std::string text = pending_.substr(0, std::min(end + 2, longest_head));
    std::smatch found;
    if (!std::regex_search(text, found, head)) {
      throw not_a_service("a part has no length");
    }
    is_json_ = found[1] == "application/json";
    left_ = std::stoull(found[2]);
    pending_.erase(0, end + 4);
    return true;
  }

  bool take_content() {
    const std::size_t count = std::min(*left_, pending_.size());
    if (!is_json_) {
      render_.take(std::as_bytes(std::span(pending_).first(count)));
      has_result_ = count == *left_;
    } else if (count == *left_) {
      job_ = json::parse(pending_.substr(0, count), nullptr, false);
      report();
    } else {
      return false;
    }
    pending_.erase(0, count);
    left_ = count < *left_ ? std::optional(*left_ - count) : std::nullopt;
    return !left_;
  }

  const RemoteRender& render_;
  std::string pending_;
  std::optional<std::size_t> left_;  // of the part that is being read
  bool is_json_ = false;
  bool has_result_ = false;
  json job_;
};

Error refusal_of(HttpCall& call, const std::string& body) {
  const json problem = json::parse(body, nullptr, false);
  const std::string cause = text_in(problem, "cause");
  const auto status = static_cast<Status>(call.status());
  if (status == Status::busy) {
    const std::string seconds = call.header("Retry-After").value_or("");
    return {"the server is busy" + (cause.empty() ? "" : " (" + cause + ")"),
            seconds.empty() ? "try again later" : "try again in " + seconds + " s"};
  }
  if (status == Status::unauthorized) {
    return {"the token is missing or wrong", "ask the server's host for it"};
  }
  if (cause.empty() || status == Status::not_found) {
    return not_a_service(std::format("status {}", call.status()));
  }
  return {cause, text_in(problem, "remedy")};
}

void add_form(curl_mime* mime, const RemoteRender& render) {
  // The values go first, so that a wrong one is refused before the files are sent.
  for (const bool wants_files : {false, true}) {
    for (const auto& [name, value] : render.form) {
      if (render.files.contains(name) != wants_files) {
        continue;
      }
      curl_mimepart* part = curl_mime_addpart(mime);
      curl_mime_name(part, name.c_str());
      std::string_view content = value;
      if (wants_files) {
        const Bytes& file = render.files.at(name);
        content = {reinterpret_cast<const char*>(file.data()), file.size()};
        curl_mime_filename(part, value.c_str());
      }
      curl_mime_data(part, content.empty() ? "" : content.data(), content.size());
    }
  }
}

std::vector<std::string> outcome_of(const PartReader& parts) {
  const json& job = parts.job();
  if (job.contains("error")) {
    throw Error(text_in(job["error"], "cause"), text_in(job["error"], "remedy"));
  }
  if (!parts.has_result()) {
    throw Error("the server went away before it was done", "try again");
  }
  std::vector<std::string> warnings;
  for (const json& line : job.contains("warnings") ? job["warnings"] : json()) {
    warnings.push_back(line.is_string() ? line.get<std::string>() : "");
  }
  return warnings;
}

}  // namespace

std::vector<std::string> render_remotely(const RemoteRender& render) {
  constexpr long seconds_of_silence = 60;
  if (std::ranges::any_of(render.token, [](unsigned char letter) { return letter <= ' '; })) {
    throw Error("the token has a space or a line break", "copy it again");
  }
  const std::string& address = render.address;
  HttpCall call(address.substr(0, address.find_last_not_of('/') + 1) + "/v1/render");
  const std::unique_ptr<curl_mime, decltype(&curl_mime_free)> mime(curl_mime_init(call.handle()),
                                                                   curl_mime_free);
  call.add_header("Accept: multipart/mixed");
  add_form(mime.get(), render);
  if (!render.token.empty()) {
    call.add_header("Authorization: Bearer " + render.token);
  }
  call.set(CURLOPT_MIMEPOST, mime.get());
  call.set(CURLOPT_LOW_SPEED_LIMIT, 1L);
  call.set(CURLOPT_LOW_SPEED_TIME, seconds_of_silence);
  if (std::regex_search(address, std::regex(R"(^(https?://)?(127\.0\.0\.1|localhost)([:/]|$))"))) {
    call.set(CURLOPT_NOPROXY, "*");  // a proxy would take that for its own machine
  }

  PartReader parts(render);
  std::string refusal;
  const auto is_accepted = [&call] {
    return call.header("Content-Type").value_or("").starts_with("multipart/mixed");
  };
  call.on_tick([&parts] { parts.report(); });
  call.on_body([&](std::span<const std::byte> bytes) {
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (is_accepted()) {
      parts.take(text);
    } else if (refusal.append(text).size() > longest_text) {
      throw refusal_of(call, "");
    }
  });
  const CURLcode code = call.perform();
  if (is_accepted()) {
    return outcome_of(parts);
  }
  if (code != CURLE_OK && refusal.empty()) {
    throw Error("the server can't be reached (" + call.cause_of(code) + ")",
                "check the address, and that `pliant serve` is running there");
  }
  throw refusal_of(call, refusal);
}

}  // namespace pliant::service
