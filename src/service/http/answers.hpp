// What the service sends back.
#pragma once

#include <httplib.h>

#include <nlohmann/json.hpp>

#include "service/queue.hpp"

namespace pliant::service {

void send_json(httplib::Response& response, int status, const nlohmann::json& value);

void send_problem(httplib::Response& response, const Problem& problem);

nlohmann::json job_json(const Job& job, const JobStatus& status, const Limits& limits);

// Throws a Problem if the job has failed, or isn't over.
void send_result(httplib::Response& response, const std::shared_ptr<Job>& job);

// As multipart/mixed: the job's JSON as it changes, and then its result if it has one. The job is
// removed when that ends, however it does.
void send_progress(httplib::Response& response, const std::shared_ptr<Job>& job, JobQueue& queue,
                   const Limits& limits);

}  // namespace pliant::service
