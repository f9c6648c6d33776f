#include "io/native/download.hpp"

#include "io/native/http.hpp"

namespace pliant {

Bytes download(const std::string& address, std::size_t size,
               const std::function<void(float)>& progress) {
  constexpr long seconds_of_silence = 30;
  const auto failure = [&address](const std::string& cause) {
    return Error("can't be downloaded (" + cause + ")",
                 "check the connection, or name a folder that holds it with --model")
        .about(address);
  };
  Bytes received;
  received.reserve(size);
  HttpCall call(address);
  call.set(CURLOPT_FOLLOWLOCATION, 1L);
  call.set(CURLOPT_FAILONERROR, 1L);
  call.set(CURLOPT_LOW_SPEED_LIMIT, 1L);
  call.set(CURLOPT_LOW_SPEED_TIME, seconds_of_silence);
  call.on_body([&](std::span<const std::byte> bytes) {
    if (bytes.size() > size - received.size()) {
      throw failure("it is too large");
    }
    received.insert(received.end(), bytes.begin(), bytes.end());
  });
  call.on_tick([&] { progress(static_cast<float>(received.size()) / static_cast<float>(size)); });
  if (const CURLcode code = call.perform(); code != CURLE_OK) {
    throw failure(call.cause_of(code));
  }
  return received;
}

}  // namespace pliant
