#include "io/native/http.hpp"

#include <filesystem>

#include "system/native/environment.hpp"

namespace pliant {
namespace {

// The library knows only of a file in the place where it was built, and an install leaves that.
std::string trusted_certificates() {
  for (const char* name : {"CURL_CA_BUNDLE", "SSL_CERT_FILE"}) {  // as the curl program heeds them
    if (std::string file = text_variable(name); !file.empty()) {
      return file;
    }
  }
  for (const char* file : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                           "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
    if (std::error_code ignored; std::filesystem::exists(file, ignored)) {
      return file;
    }
  }
  return {};
}

}  // namespace

HttpCall::HttpCall(const std::string& address) : curl_(curl_easy_init(), curl_easy_cleanup) {
  constexpr long seconds_to_connect = 10;
  set(CURLOPT_URL, address.c_str());
  set(CURLOPT_PROTOCOLS_STR, "https,http");
  set(CURLOPT_CONNECTTIMEOUT, seconds_to_connect);
  set(CURLOPT_USERAGENT, "pliant");
  set(CURLOPT_ERRORBUFFER, detail_.data());
  if (const std::string certificates = trusted_certificates(); !certificates.empty()) {
    set(CURLOPT_CAINFO, certificates.c_str());
  }
}

long HttpCall::status() {
  long number = 0;
  curl_easy_getinfo(handle(), CURLINFO_RESPONSE_CODE, &number);
  return number;
}

std::optional<std::string> HttpCall::header(const char* name) {
  curl_header* found = nullptr;
  if (curl_easy_header(handle(), name, 0, CURLH_HEADER, -1, &found) != CURLHE_OK) {
    return std::nullopt;
  }
  return found->value;
}

void HttpCall::add_header(const std::string& line) {
  curl_slist* longer = curl_slist_append(headers_.get(), line.c_str());
  if (longer == nullptr) {
    throw std::bad_alloc();
  }
  if (!headers_) {
    headers_.reset(longer);
    set(CURLOPT_HTTPHEADER, longer);
  }
}

void HttpCall::on_tick(std::function<void()> tick) {
  tick_ = std::move(tick);
  const curl_xferinfo_callback call = [](void* context, auto... /*counts*/) {
    HttpCall& self = *static_cast<HttpCall*>(context);
    return self.survives(self.tick_) ? 0 : 1;
  };
  set(CURLOPT_XFERINFOFUNCTION, call);
  set(CURLOPT_XFERINFODATA, this);
  set(CURLOPT_NOPROGRESS, 0L);
}

void HttpCall::on_body(std::function<void(std::span<const std::byte>)> take) {
  take_ = std::move(take);
  const curl_write_callback call = [](char* data, std::size_t /*one*/, std::size_t count,
                                      void* context) -> std::size_t {
    HttpCall& self = *static_cast<HttpCall*>(context);
    const auto hand_over = [&] { self.take_(std::as_bytes(std::span(data, count))); };
    return self.survives(hand_over) ? count : CURL_WRITEFUNC_ERROR;
  };
  set(CURLOPT_WRITEFUNCTION, call);
  set(CURLOPT_WRITEDATA, this);
}

CURLcode HttpCall::perform() {
  const CURLcode code = curl_easy_perform(handle());
  if (failure_) {
    std::rethrow_exception(failure_);
  }
  return code;
}

bool HttpCall::survives(const std::function<void()>& work) {
  try {
    work();
  } catch (...) {
    failure_ = std::current_exception();
  }
  return !failure_;
}

std::string HttpCall::cause_of(CURLcode code) const {
  if (code == CURLE_WRITE_ERROR) {
    return "it is too large";
  }
  return detail_[0] != '\0' ? detail_.data() : curl_easy_strerror(code);
}

}  // namespace pliant
