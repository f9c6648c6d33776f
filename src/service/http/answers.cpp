#include "service/http/answers.hpp"

#include <array>
#include <cmath>
#include <format>

#include "service/http/connection.hpp"

namespace pliant::service {
namespace {

using nlohmann::json;
using namespace std::chrono_literals;

// In ASCII, which suits a header too.
std::string json_text(const json& value) {
  return value.dump(-1, ' ', true, json::error_handler_t::replace);
}

json problem_json(const Problem& problem) {
  return {{"cause", problem.cause}, {"remedy", problem.remedy}};
}

std::string result_name(const Job& job) {
  return name_in(job.form) + std::string(format_in(job.form).ending);
}

// A plain name for old clients, and the true one for the rest.
std::string disposition_of(const Job& job) {
  std::string plain;
  std::string encoded;
  for (const unsigned char letter : result_name(job)) {
    const bool is_plain = std::isalnum(letter) != 0 || letter == '.' || letter == '-';
    plain += is_plain ? static_cast<char>(letter) : '_';
    encoded += is_plain ? plain.substr(plain.size() - 1) : std::format("%{:02X}", letter);
  }
  return std::format("attachment; filename=\"{}\"; filename*=UTF-8''{}", plain, encoded);
}

// Proxies refuse long headers.
std::string warnings_header(std::vector<std::string> warnings) {
  constexpr std::size_t longest = 2500;
  while (json_text(warnings).size() > longest) {
    warnings.pop_back();
  }
  return json_text(warnings);
}

bool send_file(const HeldFile& result, httplib::DataSink& sink) {
  std::array<char, 1 << 16> chunk;
  for (std::int64_t sent = 0; sent < result.size;) {
    const std::size_t wanted = std::min<std::int64_t>(result.size - sent, std::ssize(chunk));
    const std::size_t count = read_at(result, sent, std::span(chunk).first(wanted));
    if (count == 0 || !sink.write(chunk.data(), count)) {
      return false;
    }
    sent += static_cast<std::int64_t>(count);
  }
  return true;
}

bool send_text(httplib::DataSink& sink, std::string_view text) {
  return sink.write(text.data(), text.size());
}

bool start_part(httplib::DataSink& sink, const Job& job, std::string_view type, std::size_t size) {
  return send_text(sink, std::format("\r\n--{}\r\nContent-Type: {}\r\nContent-Length: {}\r\n\r\n",
                                     job.id, type, size));
}

bool send_parts(const Job& job, const Limits& limits, httplib::DataSink& sink) {
  constexpr auto longest_silence = 5s;  // so that nothing between takes it for dead
  std::string last_text;
  Clock::time_point last_time;
  JobStatus status;
  while (!status.is_over()) {
    status = job.wait(100ms);
    const std::string text = json_text(job_json(job, status, limits));
    if (text != last_text || Clock::now() - last_time > longest_silence) {
      if (!start_part(sink, job, "application/json", text.size()) || !send_text(sink, text)) {
        return false;
      }
      last_text = text;
      last_time = Clock::now();
    }
    if (Connection::current().has_hung_up()) {
      return false;
    }
  }
  if (status.state == JobStatus::done &&
      !(start_part(sink, job, format_in(job.form).media_type, job.result.size) &&
        send_file(job.result, sink))) {
    return false;
  }
  send_text(sink, "\r\n--" + job.id + "--\r\n");
  sink.done();
  return true;
}

}  // namespace

void send_json(httplib::Response& response, int status, const json& value) {
  response.status = status;
  response.set_content(json_text(value) + '\n', "application/json");
}

void send_problem(httplib::Response& response, const Problem& problem) {
  send_json(response, static_cast<int>(problem.status), problem_json(problem));
}

json job_json(const Job& job, const JobStatus& status, const Limits& limits) {
  constexpr std::array states = {"queued", "running", "done", "failed"};
  json value = {{"id", job.id},
                {"state", states.at(status.state)},
                {"stage", status.stage},
                {"fraction", std::round(status.fraction * 1000) / 1000},
                {"warnings", status.warnings}};
  if (status.is_over()) {
    const auto age = std::chrono::floor<std::chrono::seconds>(Clock::now() - status.ended);
    value["expires_in"] = std::max<std::int64_t>(limits.keep_seconds - age.count(), 0);
  }
  if (status.problem) {
    value["error"] = problem_json(*status.problem);
  } else if (status.is_over()) {
    value["result"] = {{"name", result_name(job)},
                       {"media_type", format_in(job.form).media_type},
                       {"bytes", job.result.size}};
  }
  return value;
}

void send_result(httplib::Response& response, const std::shared_ptr<Job>& job) {
  const JobStatus status = job->status();
  if (!status.is_over()) {
    throw Problem(Status::not_ready, "the job is not done yet", "follow it until it is");
  }
  if (status.problem) {
    throw Problem(*status.problem);
  }
  response.status = httplib::StatusCode::OK_200;
  response.set_header("Content-Disposition", disposition_of(*job));
  response.set_header("Pliant-Warnings", warnings_header(status.warnings));
  response.set_content_provider(
      job->result.size, std::string(format_in(job->form).media_type),
      [job](std::size_t /*offset*/, std::size_t /*length*/, httplib::DataSink& sink) {
        return send_file(job->result, sink);
      });
}

void send_progress(httplib::Response& response, const std::shared_ptr<Job>& job, JobQueue& queue,
                   const Limits& limits) {
  response.status = httplib::StatusCode::OK_200;
  response.set_header("X-Accel-Buffering", "no");  // or nginx holds the progress back
  response.set_chunked_content_provider(
      "multipart/mixed; boundary=" + job->id,
      [job, &limits](std::size_t /*offset*/, httplib::DataSink& sink) {
        return send_parts(*job, limits, sink);
      },
      [job, &queue](bool /*was_sent*/) { queue.remove(job); });
}

}  // namespace pliant::service
