// Reads a posted form. Both functions throw a Problem.
#pragma once

#include <httplib.h>

#include "service/queue.hpp"

namespace pliant::service {

// What can be refused by the request's head alone.
void screen_upload(const httplib::Request& request, const Limits& limits);

// Streams the files into a new job's folder, and checks each value as it comes.
std::shared_ptr<Job> receive_upload(const httplib::ContentReader& reader, JobQueue& queue,
                                    const Limits& limits);

Problem too_slow();

}  // namespace pliant::service
