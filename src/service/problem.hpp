// Why a request or a job was refused, as the client is told.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include <pliant/error.hpp>

namespace pliant::service {

enum class Status {
  bad_request = 400,
  unauthorized = 401,
  forbidden = 403,
  not_found = 404,
  wrong_method = 405,
  too_slow = 408,
  not_ready = 409,
  too_large = 413,
  not_a_form = 415,
  failed = 422,
  busy = 429,
  broken = 500,
};

struct Problem : Error {
  Problem(Status answer, std::string why, std::string what_to_do)
      : Error(why, what_to_do),
        status(answer),
        cause(std::move(why)),
        remedy(std::move(what_to_do)) {}

  Status status;
  std::string cause;
  std::string remedy;
};

// From the text of an Error.
inline Problem problem_in(Status status, std::string_view line) {
  const std::size_t split = line.rfind("; ");
  if (split == std::string_view::npos) {
    return {status, std::string(line), "check the files and the options"};
  }
  return {status, std::string(line.substr(0, split)), std::string(line.substr(split + 2))};
}

}  // namespace pliant::service
