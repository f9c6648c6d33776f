// Asks through OpenAI's chat completions, which most hosted and local servers copy.
#include <openssl/evp.h>

#include <algorithm>
#include <chrono>
#include <format>
#include <thread>

#include "character/json/reader.hpp"
#include "character/text.hpp"
#include "io/agent/agent.hpp"
#include "io/agent/answer.hpp"
#include "io/agent/untrusted.hpp"
#include "io/native/http.hpp"

namespace pliant::agent {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int most_retries = 4;

struct Address {
  std::string full;
  std::string host;  // all that is ever shown, since the rest may hold a secret
  bool is_encrypted = false;

  bool is_local() const {
    const bool is_numeric = host.find_first_not_of("0123456789.") == std::string::npos;
    return host == "localhost" || host == "[::1]" || (is_numeric && host.starts_with("127."));
  }
};

Address completions_address(const std::string& given) {
  const std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> url(curl_url(), curl_url_cleanup);
  const auto part = [&](CURLUPart which) {
    char* text = nullptr;
    curl_url_get(url.get(), which, &text, 0);
    const std::unique_ptr<char, decltype(&curl_free)> owner(text, curl_free);
    return std::string(text != nullptr ? text : "");
  };
  if (curl_url_set(url.get(), CURLUPART_URL, given.c_str(), 0) != CURLUE_OK ||
      !part(CURLUPART_SCHEME).starts_with("http")) {
    throw Error("--agent-url is not an HTTP address", "give one such as http://127.0.0.1:8080/v1");
  }
  std::string path = part(CURLUPART_PATH);
  path.erase(path.find_last_not_of('/') + 1);
  if (constexpr std::string_view end = "/chat/completions"; !path.ends_with(end)) {
    path += end;
  }
  curl_url_set(url.get(), CURLUPART_PATH, path.c_str(), 0);
  return {part(CURLUPART_URL), lower_case(part(CURLUPART_HOST)), part(CURLUPART_SCHEME) == "https"};
}

std::string data_address(const std::string& png) {
  std::string digits((png.size() + 2) / 3 * 4, '\0');
  EVP_EncodeBlock(reinterpret_cast<unsigned char*>(digits.data()),
                  reinterpret_cast<const unsigned char*>(png.data()), static_cast<int>(png.size()));
  return "data:image/png;base64," + digits;
}

// One message with no sampling options: some models refuse a system role, or a temperature.
std::string request_body(const Question& question, const std::string& model, bool has_schema) {
  JsonArray content;
  for (const ExtraFile& picture : question.pictures) {
    const JsonObject image = {{"url", data_address(picture.text)}};
    content.emplace_back(JsonObject{{"type", "text"}, {"text", picture.name}});
    content.emplace_back(JsonObject{{"type", "image_url"}, {"image_url", image}});
  }
  content.emplace_back(JsonObject{{"type", "text"}, {"text", question.text}});
  const Json message = JsonObject{{"role", "user"}, {"content", std::move(content)}};
  JsonObject body = {{"messages", JsonArray(1, message)}};
  if (!model.empty()) {
    body.push_back({"model", model});
  }
  if (has_schema) {
    const JsonObject schema = {
        {"name", "answer"}, {"strict", true}, {"schema", parse_json(agent_answer_schema())}};
    body.push_back(
        {"response_format", JsonObject{{"type", "json_schema"}, {"json_schema", schema}}});
  }
  return print_json(body);
}

struct Response {
  CURLcode code = CURLE_OK;
  long status = 0;
  std::string body;  // or why there is none
  std::optional<std::chrono::seconds> retry_after;

  bool is_passing_fault() const {
    const bool is_dropped = code == CURLE_GOT_NOTHING || code == CURLE_SEND_ERROR ||
                            code == CURLE_RECV_ERROR || code == CURLE_PARTIAL_FILE;
    return is_dropped || (code == CURLE_OK && (status == 429 || status >= 500));
  }
};

std::size_t append_to_body(char* data, std::size_t /*one*/, std::size_t count, void* context) {
  std::string& body = *static_cast<std::string*>(context);
  if (body.size() + count > largest_reply) {
    return CURL_WRITEFUNC_ERROR;
  }
  body.append(data, count);
  return count;
}

// Redirects are not followed, so the picture and the key go only where the user was told.
Response post(const Address& address, const std::string& body, Clock::time_point deadline) {
  Response response;
  response.body.reserve(largest_reply);  // so that nothing throws within the library
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
  HttpCall call(address.full);
  call.add_header("Content-Type: application/json");
  call.add_header("Expect:");  // few servers answer it, and curl would wait
  if (const std::string key = secret_key(); !key.empty()) {
    call.add_header("Authorization: Bearer " + key);
  }
  call.set(CURLOPT_POSTFIELDS, body.c_str());
  call.set(CURLOPT_TIMEOUT_MS, std::max<long>(left.count(), 1));
  call.set(CURLOPT_WRITEFUNCTION, append_to_body);
  call.set(CURLOPT_WRITEDATA, &response.body);
  if (address.is_local()) {
    call.set(CURLOPT_NOPROXY, "*");
  }
  response.code = call.perform();
  if (response.code != CURLE_OK) {
    response.body = call.cause_of(response.code);
    return response;
  }
  response.status = call.status();
  if (call.header("Retry-After")) {
    curl_off_t seconds = 0;
    curl_easy_getinfo(call.handle(), CURLINFO_RETRY_AFTER, &seconds);
    response.retry_after = std::chrono::seconds(seconds);
  }
  return response;
}

std::string server_message(const std::string& body) {
  try {
    const Json document = parse_json(body);
    return printable(JsonReader(document).at("error").at("message").text());
  } catch (const Error&) {
    return printable(body);
  }
}

std::string what_came(const Response& response) {
  if (response.code != CURLE_OK) {
    return "gave no answer (" + printable(response.body) + ")";
  }
  const std::string message = server_message(response.body);
  return std::format("answered {}{}", response.status, message.empty() ? "" : " (" + message + ")");
}

std::string remedy_for(const Response& response) {
  if (response.code == CURLE_OPERATION_TIMEDOUT) {
    return "check the server, or raise --agent-timeout";
  }
  if (response.status == 401 || response.status == 403) {
    return std::format("put a key for it in {}", agent_key_variable);
  }
  if (response.is_passing_fault()) {
    return "try later, and check that the model takes pictures";
  }
  return response.code != CURLE_OK ? "check --agent-url, and that the server runs"
                                   : "check --agent-url, --agent-model and the server's settings";
}

// A refusal, or a message with no text, is still the model's answer.
std::string message_text(const std::string& body) {
  const Json document = parse_json(body);
  const JsonReader message = JsonReader(document).at("choices").items(1)[0].at("message");
  for (const std::string_view key : {"content", "refusal"}) {
    if (const std::optional<JsonReader> text = message.find(key); text && text->json() != Json()) {
      return text->text();
    }
  }
  return {};
}

class Endpoint {
 public:
  explicit Endpoint(const AgentSettings& settings)
      : settings_(settings), address_(completions_address(settings.url)) {}

  std::string notice() const {
    if (address_.is_local()) {
      return "the picture is about to be sent to the server at " + address_.host +
             ", and will leave this machine if that passes it on";
    }
    return "the picture is about to leave this machine for " + address_.host +
           (address_.is_encrypted ? "" : ", unencrypted, as is any key");
  }

  std::string operator()(const Question& question, const std::filesystem::path& /*folder*/) {
    const Clock::time_point deadline = Clock::now() + std::chrono::seconds(settings_.timeout);
    Response response = post_patiently(question, deadline);
    // Not every server can hold a model to a schema. The question's text has it too.
    if (takes_schema_ && (response.status == 400 || response.status == 422)) {
      settings_.tell(address_.host + " " + what_came(response) +
                     "; asking without response_format");
      takes_schema_ = false;
      response = post_patiently(question, deadline);
    }
    if (response.status != 200) {
      throw Error(address_.host + " " + what_came(response), remedy_for(response));
    }
    try {
      return without_key(message_text(response.body));
    } catch (const Error&) {
      throw Error(address_.host + " " + what_came(response) + ", which is no chat completion",
                  "check --agent-url");
    }
  }

 private:
  Response post_patiently(const Question& question, Clock::time_point deadline) const {
    const std::string body = request_body(question, settings_.model, takes_schema_);
    for (int retries = 0;; ++retries) {
      Response response = post(address_, body, deadline);
      if (!response.is_passing_fault() || retries == most_retries) {
        return response;
      }
      const auto pause = response.retry_after.value_or(std::chrono::seconds(1 << retries));
      const std::string fault = address_.host + " " + what_came(response);
      if (pause > std::chrono::floor<std::chrono::seconds>(deadline - Clock::now())) {
        throw Error(std::format("{}, and there is no time to wait {} s", fault, pause.count()),
                    "try later, or raise --agent-timeout");
      }
      settings_.tell(std::format("{}; trying again in {} s", fault, pause.count()));
      std::this_thread::sleep_for(pause);
    }
  }

  AgentSettings settings_;
  Address address_;
  bool takes_schema_ = true;
};

}  // namespace

Agent endpoint_agent(const AgentSettings& settings) {
  const auto is_unfit = [](unsigned char letter) { return letter < ' ' || letter > '~'; };
  if (std::ranges::any_of(secret_key(), is_unfit)) {
    throw Error(std::format("{} is not one line of ASCII", agent_key_variable),
                "set it to the key alone");
  }
  const Endpoint endpoint(settings);
  return {endpoint.notice(), endpoint};
}

}  // namespace pliant::agent
