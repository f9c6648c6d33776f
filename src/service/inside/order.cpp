#include "service/inside/order.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "io/painting.hpp"
#include "io/picture.hpp"
#include "system/files.hpp"

namespace pliant::service {
namespace {

namespace fs = std::filesystem;

constexpr const char* order_file = "order.json";

Bytes first_bytes(const fs::path& path) {
  Bytes bytes(128);
  const File file = open_for_reading(path);
  bytes.resize(file ? std::fread(bytes.data(), 1, bytes.size(), file.get()) : 0);
  return bytes;
}

}  // namespace

void write_order(const Order& order, const fs::path& folder) {
  const std::vector<std::pair<std::string, std::string>> form(order.form.begin(), order.form.end());
  nlohmann::json text = {{"form", form},
                         {"threads", order.threads},
                         {"is_rigged", order.is_rigged},
                         {"model", path_text(order.model)},
                         {"ffmpeg", path_text(order.ffmpeg)}};
  for (const LimitInfo& limit : limit_table()) {
    text[limit.name] = order.limits.*limit.value;
  }
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(folder / order_file);
  file << text << std::flush;
}

Order take_order() {
  const nlohmann::json text = nlohmann::json::parse(read_text(order_file));
  fs::remove(order_file);
  Order order = {.threads = text.at("threads"),
                 .is_rigged = text.at("is_rigged"),
                 .model = path_from_text(text.at("model").get<std::string>()),
                 .ffmpeg = path_from_text(text.at("ffmpeg").get<std::string>())};
  for (const nlohmann::json& value : text.at("form")) {
    order.form.emplace(value.at(0).get<std::string>(), value.at(1).get<std::string>());
  }
  for (const LimitInfo& limit : limit_table()) {
    order.limits.*limit.value = text.at(limit.name);
  }
  return order;
}

// Only a sheet needs its name, which its files refer to each other by.
fs::path output_for(const Form& form) {
  const Format& format = format_in(form);
  const std::string name = format.name == "sheet" ? name_in(form) : "frame";
  return fs::path(output_folder) / (name + std::string(format.output));
}

bool is_artwork(const fs::path& file) {
  const Bytes head = first_bytes(file);
  return is_picture(head) || is_layered_file(head);
}

bool is_zip(const fs::path& file) {
  const Bytes head = first_bytes(file);
  const std::string_view text(reinterpret_cast<const char*>(head.data()), head.size());
  return (text.starts_with("PK\3\4") || text.starts_with("PK\5\6")) && !is_layered_file(head);
}

}  // namespace pliant::service
