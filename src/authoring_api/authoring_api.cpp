// The C interface that python/pliant/authoring calls. It is private: the two are always
// installed together.
#include <cstddef>
#include <exception>

#include <pliant/player.h>

#include "authoring_api/calls.hpp"

// Takes a reply's JSON text and its bytes, which hold only during the call.
using TakeReply = void (*)(const char* text, const std::byte* data, std::size_t size);

// The reply to a call that fails is {"error": "cause; remedy"}.
extern "C" PLIANT_API void pliant_authoring_call(const char* request, const std::byte* data,
                                                 std::size_t size, TakeReply take) {
  using namespace pliant;
  try {
    const authoring::Reply reply = authoring::call(request, {data, size});
    take(print_json(reply.fields).c_str(), reply.data.data(), reply.data.size());
  } catch (const std::exception& failure) {
    take(print_json(JsonObject{{"error", failure.what()}}).c_str(), nullptr, 0);
  }
}
