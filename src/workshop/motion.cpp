#include "io/motion.hpp"

#include "workshop/jobs.hpp"

namespace pliant::workshop {

Json add_motion_job(const Request& request, Reply& reply) {
  Character character = request.character();
  const AddedMotion added = add_motion_file(character, request.path("path"));
  return JsonObject{{"parcel", reply.parcel(character)},
                    {"clip", added.clip},
                    {"notes", lines_json(added.notes)}};
}

}  // namespace pliant::workshop
