#include "service/http/upload.hpp"

#include <format>
#include <fstream>

#include "service/http/connection.hpp"

namespace pliant::service {
namespace {

Problem upload_too_large(const Limits& limits) {
  return {Status::too_large,
          std::format("the upload is over the limit of {} MB", limits.upload_megabytes),
          "send smaller art, or leave out what the character doesn't use"};
}

class FormReader {
 public:
  FormReader(JobQueue& queue, const Limits& limits)
      : queue_(queue), limits_(limits), job_(queue.start_upload()) {
    file_.exceptions(std::ios::failbit | std::ios::badbit);
  }

  void start_part(const httplib::FormData& part) {
    end_part();
    take({});
    field_ = &field_named(part.name);
    if (field_->kind == FieldKind::file) {
      const std::string name = safe_file_name(part.filename, part.name);
      add_value(job_->form, *field_, name);
      const std::filesystem::path folder = job_->folder->path() / field_->name;
      std::filesystem::create_directory(folder);
      file_.open(folder / name, std::ios::binary);
    }
  }

  void take(std::string_view bytes) {
    constexpr std::size_t most_between_parts = 1 << 16;
    constexpr std::size_t longest_character = 4;
    Connection::current().allow_reading(most_between_parts);
    received_ += std::ssize(bytes);
    if (received_ > limits_.upload_megabytes * megabyte) {
      throw upload_too_large(limits_);
    }
    queue_.charge(*job_, received_);
    if (file_.is_open()) {
      file_ << bytes;
    } else if (value_.append(bytes).size() > longest_value * longest_character) {
      end_part();  // which refuses it
    }
  }

  std::shared_ptr<Job> finish() {
    end_part();
    require_complete(job_->form);
    return job_;
  }

 private:
  void end_part() {
    if (file_.is_open()) {
      file_.close();
    } else if (field_ != nullptr) {
      add_value(job_->form, *field_, std::exchange(value_, {}));
    }
    field_ = nullptr;
  }

  JobQueue& queue_;
  const Limits& limits_;
  std::shared_ptr<Job> job_;
  const Field* field_ = nullptr;
  std::ofstream file_;
  std::string value_;
  std::int64_t received_ = 0;
};

}  // namespace

void screen_upload(const httplib::Request& request, const Limits& limits) {
  constexpr std::size_t longest_type = 256;  // a boundary has at most 70 characters
  const std::size_t length = request.get_header_value_u64("Content-Length");
  if (length > static_cast<std::size_t>(limits.upload_megabytes * megabyte)) {
    throw upload_too_large(limits);
  }
  if (!request.is_multipart_form_data() || request.has_header("Content-Encoding") ||
      request.get_header_value("Content-Type").size() > longest_type) {
    throw Problem(Status::not_a_form, "the body is not multipart/form-data",
                  "post a form, as `curl -F source=@hero.pliant` does");
  }
  if (!request.params.empty()) {
    throw Problem(Status::bad_request, "the address has a query", "put the options in the form");
  }
}

std::shared_ptr<Job> receive_upload(const httplib::ContentReader& reader, JobQueue& queue,
                                    const Limits& limits) {
  FormReader form(queue, limits);
  const auto start_part = [&form](const httplib::FormData& part) {
    form.start_part(part);
    return true;
  };
  const auto take = [&form](const char* data, std::size_t size) {
    form.take({data, size});
    return true;
  };
  if (reader(start_part, take)) {
    return form.finish();
  }
  if (Connection::current().was_too_slow()) {
    throw too_slow();
  }
  throw Problem(Status::bad_request, "the form is damaged or cut short", "send it again");
}

Problem too_slow() {
  return {Status::too_slow, "the request came too slowly", "send it again over a faster line"};
}

}  // namespace pliant::service
