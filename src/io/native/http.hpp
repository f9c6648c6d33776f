// One HTTP request by libcurl, with the proxy and the certificates that the environment names.
#pragma once

#include <curl/curl.h>

#include <array>
#include <exception>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace pliant {

class HttpCall {
 public:
  explicit HttpCall(const std::string& address);
  HttpCall(const HttpCall&) = delete;
  HttpCall& operator=(const HttpCall&) = delete;

  template <typename Value>
  void set(CURLoption option, Value value) {
    curl_easy_setopt(handle(), option, value);
  }

  // Such as "Accept: text/plain".
  void add_header(const std::string& line);

  // `tick` is called as data moves, and about once a second when none does.
  void on_tick(std::function<void()> tick);
  void on_body(std::function<void(std::span<const std::byte>)> take);

  // What either of those functions throws ends the call, and comes out of here.
  CURLcode perform();

  // What perform() returned, in words. A write function refuses only what is too large.
  std::string cause_of(CURLcode code) const;

  // Of the answer, once its head has come.
  long status();
  std::optional<std::string> header(const char* name);

  CURL* handle() { return curl_.get(); }

 private:
  // False if the work throws, since an exception must not pass through the library.
  bool survives(const std::function<void()>& work);

  std::function<void()> tick_;
  std::function<void(std::span<const std::byte>)> take_;
  std::exception_ptr failure_;
  std::array<char, CURL_ERROR_SIZE> detail_ = {};
  std::unique_ptr<curl_slist, decltype(&curl_slist_free_all)> headers_{nullptr,
                                                                       curl_slist_free_all};
  std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl_;
};

}  // namespace pliant
