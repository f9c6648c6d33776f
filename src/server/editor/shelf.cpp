#include "server/editor/shelf.hpp"

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>

namespace pliant::server {
namespace {

constexpr std::size_t most_remembered = 40;

fs::path recent_file(const Places& places) { return places.state / "recent.json"; }

std::int64_t seconds_of(std::chrono::system_clock::time_point time) {
  return std::chrono::duration_cast<std::chrono::seconds>(time.time_since_epoch()).count();
}

std::int64_t time_of_change(const fs::path& file) {
  std::error_code ignored;
  const auto age = fs::file_time_type::clock::now() - fs::last_write_time(file, ignored);
  return seconds_of(std::chrono::system_clock::now() -
                    std::chrono::duration_cast<std::chrono::seconds>(age));
}

std::vector<Card> cards_in(const fs::path& folder) {
  std::vector<Card> cards;
  std::error_code code;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, code)) {
    const fs::path& path = entry.path();
    for (const std::string document : {"character.json", "scene.json", "rig.json"}) {
      if (fs::is_regular_file(path / document, code)) {
        cards.push_back({path, slashed_text(path.filename()),
                         document == "scene.json" ? "scene" : "character",
                         time_of_change(path / document)});
        break;
      }
    }
    if (path.extension() == ".png" && entry.is_regular_file(code)) {
      cards.push_back({path, slashed_text(path.stem()), "picture", time_of_change(path)});
    }
  }
  return cards;
}

std::vector<Card> remembered_cards(const Places& places) {
  std::vector<Card> cards;
  try {
    for (const nlohmann::json& entry : nlohmann::json::parse(read_whole(recent_file(places)))) {
      const Card card = {from_page_path(entry.at("path").get<std::string>()), entry.at("name"),
                         entry.at("kind"), entry.at("time")};
      if (std::error_code ignored; fs::exists(card.path, ignored)) {
        cards.push_back(card);
      }
    }
  } catch (const std::exception&) {
    return cards;  // there is no list yet, or it is damaged
  }
  return cards;
}

std::string kind_of(const Source& source) {
  if (source.is_scene) {
    return "scene";
  }
  return std::ranges::count(source.pictures, source.path) > 0 ? "picture" : "character";
}

}  // namespace

std::vector<Card> sample_cards(const Places& places) {
  std::vector<Card> cards = cards_in(places.samples());
  std::ranges::sort(cards, {}, [](const Card& card) {
    return std::tuple(card.kind != "picture", card.kind, card.name);
  });
  return cards;
}

std::vector<Card> recent_cards(const Places& places) {
  std::vector<Card> cards = remembered_cards(places);
  for (const Card& card : cards_in(places.library)) {
    if (std::ranges::count(cards, card.path, &Card::path) == 0) {
      cards.push_back(card);
    }
  }
  std::ranges::stable_sort(cards, std::greater(), &Card::time);
  return cards;
}

bool is_on_shelf(const Places& places, const fs::path& path) {
  return std::ranges::count(sample_cards(places), path, &Card::path) > 0 ||
         std::ranges::count(recent_cards(places), path, &Card::path) > 0;
}

void remember_opening(const Places& places, const Source& source) {
  std::vector<Card> cards = remembered_cards(places);
  std::erase_if(cards, [&](const Card& card) { return card.path == source.path; });
  cards.insert(cards.begin(), {source.path, source.name, kind_of(source),
                               seconds_of(std::chrono::system_clock::now())});
  cards.resize(std::min(cards.size(), most_remembered));
  nlohmann::json list = nlohmann::json::array();
  for (const Card& card : cards) {
    list.push_back({{"path", page_path(card.path)},
                    {"name", card.name},
                    {"kind", card.kind},
                    {"time", card.time}});
  }
  try {
    write_atomically(recent_file(places), list.dump(1));
  } catch (const std::exception&) {
    return;
  }
}

}  // namespace pliant::server
