// What the editor's Worker does, on files in memory. web/editor/src/workshop/jobs.ts has the fields
// of each request and result. All throw Error.
#pragma once

#include "workshop/message.hpp"

namespace pliant::workshop {

Json open_job(const Request& request, Reply& reply);
Json save_job(const Request& request, Reply& reply);
Json rig_job(const Request& request, Reply& reply);
Json add_motion_job(const Request& request, Reply& reply);
Json export_job(const Request& request, Reply& reply);
Json film_job(const Request& request, Reply& reply);
Json encode_png_job(const Request& request, Reply& reply);

}  // namespace pliant::workshop
