// Names propose and pictures decide: the less two names have in common, the more alike the pictures
// must be.
#include "io/rigging/grouping.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <optional>
#include <set>
#include <tuple>
#include <utility>

#include "character/file_namer.hpp"
#include "character/text.hpp"
#include "io/memory_budget.hpp"
#include "io/painting.hpp"
#include "io/parallel.hpp"
#include "io/rigging/file_names.hpp"
#include "io/rigging/layout.hpp"
#include "pixels/rect.hpp"
#include "rigger/resemblance.hpp"
#include "rigger/sheet/recognition.hpp"

namespace pliant {
namespace rigging {
namespace {

namespace fs = std::filesystem;

struct CastFile {
  fs::path path;
  std::vector<std::string> words;  // of its stem
  bool stands_alone = false;       // as layered art and sheets do
  bool has_namesakes = false;      // other names extend its own
  std::uint64_t pixels = 0;
  std::optional<Thumbnail> thumbnail;  // none if it can't be read
};

// The original comes first.
using Family = std::vector<const CastFile*>;

bool is_folder(const fs::path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool is_neutral(const CastFile& file) {
  static constexpr auto words =
      std::to_array<std::string_view>({"base", "default", "idle", "neutral", "normal"});
  return !file.words.empty() && std::ranges::count(words, file.words.back()) > 0;
}

std::size_t shared_words(const CastFile& a, const CastFile& b) {
  return std::ranges::mismatch(a.words, b.words).in1 - a.words.begin();
}

bool extends_name(const CastFile& file, const CastFile& start) {
  return !start.words.empty() && file.words.size() > start.words.size() &&
         shared_words(file, start) == start.words.size();
}

void look_at(CastFile& file, Sheets sheets) {
  if (is_layered(file.path)) {
    file.stands_alone = true;
    file.pixels = std::uint64_t{4096} * 4096;
    return;
  }
  file.stands_alone = sheets == Sheets::always;
  try {
    const Image picture = read_picture(file.path);
    file.pixels = picture.values.size();
    file.stands_alone |= sheets == Sheets::recognised && sheets::looks_like_sheet(picture);
    if (!file.stands_alone) {
      file.thumbnail = thumbnail_of(picture);
    }
  } catch (const std::exception&) {
    return;  // rigging it will say what is wrong
  }
}

// Without repeats, and in an order that puts each original before its siblings.
std::vector<CastFile> read_cast_files(const std::vector<fs::path>& paths, Sheets sheets) {
  std::vector<CastFile> files;
  std::set<fs::path> seen;
  for (const fs::path& path : paths) {
    if (seen.insert(path.lexically_normal()).second) {
      files.push_back({path, words_of(stem_of(path))});
    }
  }
  // A picture's size is known only once it is read, so each counts as a large one.
  MemoryBudget budget;
  for_each_in_parallel(files.size(), [&](std::size_t i) {
    const MemoryBudget::Share share(budget, 1536 * mebibyte);
    look_at(files[i], sheets);
  });
  for (CastFile& file : files) {
    file.has_namesakes = std::ranges::any_of(
        files, [&](const CastFile& other) { return extends_name(other, file); });
  }
  std::ranges::stable_sort(files, {}, [](const CastFile& file) {
    const std::size_t telling_words = file.words.size() - (is_neutral(file) ? 1 : 0);
    return std::tuple(telling_words, !file.has_namesakes, is_neutral(file));
  });
  return files;
}

// A family that a file may belong to.
struct Lead {
  Family* family = nullptr;
  Resemblance needed = Resemblance::retouched;
  std::size_t shared_words = 0;
  float shared_colours = 0;
};

std::optional<Lead> lead_to(Family& family, const CastFile& file) {
  const CastFile& original = *family.front();
  if (file.stands_alone || !original.thumbnail) {
    return std::nullopt;
  }
  Lead lead = {.family = &family, .shared_words = shared_words(file, original)};
  if (file.thumbnail) {
    lead.shared_colours = shared_colours(*file.thumbnail, *original.thumbnail);
  }
  if (extends_name(file, original)) {
    lead.needed = Resemblance::alignable;
    return lead;
  }
  // Beside `anna.png` and `anna sad.png`, a `bella.png` is someone else, however alike.
  const bool is_named_apart =
      lead.shared_words == 0 && (file.has_namesakes || original.has_namesakes);
  if (!file.thumbnail || is_named_apart) {
    return std::nullopt;
  }
  if (lead.shared_words > 0 && file.words != original.words) {
    lead.needed = Resemblance::same_head;
    return lead;
  }
  // An exact copy would add nothing as a sibling.
  const Image& figure = file.thumbnail->figure;
  const Image& other = original.thumbnail->figure;
  const bool may_be_retouched = whole(figure) == whole(other) && figure.values != other.values;
  return may_be_retouched ? std::optional(lead) : std::nullopt;
}

// Null if it starts one of its own.
Family* family_for(const CastFile& file, std::vector<Family>& families) {
  std::vector<Lead> leads;
  for (Family& family : families) {
    if (const std::optional<Lead> lead = lead_to(family, file)) {
      leads.push_back(*lead);
    }
  }
  std::ranges::stable_sort(leads, std::greater(), [](const Lead& lead) {
    const bool is_namesake = lead.needed == Resemblance::alignable;
    return std::tuple(lead.shared_words, is_namesake, lead.shared_colours);
  });
  // Comparing every pair would take minutes in a large cast.
  constexpr std::size_t most_leads = 3;
  leads.resize(std::min(leads.size(), most_leads));
  const auto holds = [&](const Lead& lead) {
    return !file.thumbnail ||
           resembles(*file.thumbnail, *lead.family->front()->thumbnail, lead.needed);
  };
  const auto found = std::ranges::find_if(leads, holds);
  return found != leads.end() ? found->family : nullptr;
}

// As the disk has it, also for `.` or a path that ends in a slash.
std::string folder_name_of(const fs::path& folder) {
  std::error_code ignored;
  const fs::path full = (fs::current_path(ignored) / folder).lexically_normal();
  return path_text((full.has_filename() ? full : full.parent_path()).filename());
}

// The words that all its files start with, as the original spells them. A bare `neutral.png` is
// named by its folder.
std::string family_name(const Family& family) {
  const CastFile& original = *family.front();
  if (is_folder(original.path)) {
    return folder_name_of(original.path);
  }
  std::string stem = path_text(original.path.stem());
  std::size_t words = original.words.size();
  for (const CastFile* file : family) {
    words = std::min(words, shared_words(*file, original));
  }
  if (original.words.size() == 1 && is_neutral(original)) {
    return folder_name_of(original.path.parent_path());
  }
  if (words == 0) {
    return stem;
  }
  std::size_t end = 0;
  for (std::size_t i = 0; i < words; ++i) {
    end = stem.find_first_of(word_breaks, stem.find_first_not_of(word_breaks, end));
  }
  return stem.substr(0, end);
}

// Dots at either end would hide a folder, lead out of the cast's, or be dropped by Windows.
std::string as_folder_name(const std::string& name) {
  const std::size_t first = name.find_first_not_of(" .");
  if (first == std::string::npos) {
    return "character";
  }
  return portable_name(name.substr(first, name.find_last_not_of(" .") + 1 - first));
}

// Those that share a name get their originals' whole names, and then numbers.
void make_names_unique(std::vector<CastMember>& cast) {
  std::multiset<std::string> wanted;
  for (const CastMember& member : cast) {
    wanted.insert(lower_case(member.name));
  }
  std::set<std::string> taken;
  for (CastMember& member : cast) {
    const bool is_shared = wanted.count(lower_case(member.name)) > 1;
    if (is_shared && !is_folder(member.files[0])) {
      member.name = as_folder_name(path_text(member.files[0].stem()));
    }
    const std::string base = member.name;
    const auto is_anothers = [&] {
      return member.name != base && wanted.contains(lower_case(member.name));
    };
    for (int number = 2; is_anothers() || !taken.insert(lower_case(member.name)).second; ++number) {
      member.name = std::format("{}-{}", base, number);
    }
  }
}

CastMember member_of(const Family& family) {
  CastMember member = {as_folder_name(family_name(family))};
  for (const CastFile* file : family) {
    member.files.push_back(file->path);
    member.pixels += file->pixels;
  }
  return member;
}

// Whether that is plain without comparing any pictures.
bool is_one_character(const RigRequest& request, Sheets sheets) {
  if (request.pictures.size() == 1 || !request.references.empty() || !request.plan.empty() ||
      is_there(request.folder / character_file_name)) {
    return true;
  }
  const fs::path original = original_among(request.pictures);
  const auto is_of_original = [&](const fs::path& path) {
    return !is_layered(path) && (path == original || is_named_after(path, original));
  };
  return sheets != Sheets::always && std::ranges::all_of(request.pictures, is_of_original) &&
         (sheets == Sheets::never || !is_sheet_file(original));
}

}  // namespace
}  // namespace rigging

std::vector<CastMember> cast_of(const RigRequest& request, Sheets sheets) {
  using namespace rigging;
  if (is_one_character(request, sheets)) {
    return {};
  }
  request.report("Sorting the files by character", 0);
  const std::vector<CastFile> files = read_cast_files(request.pictures, sheets);
  std::vector<Family> families;
  for (const CastFile& file : files) {
    Family* family = family_for(file, families);
    (family != nullptr ? *family : families.emplace_back()).push_back(&file);
  }
  if (families.size() == 1) {
    return {};
  }
  std::vector<CastMember> cast(families.size());
  std::ranges::transform(families, cast.begin(), member_of);
  make_names_unique(cast);
  std::ranges::sort(cast, {}, &CastMember::name);
  return cast;
}

std::string describe_cast(const std::vector<CastMember>& cast) {
  std::string text = std::format("{} characters:", cast.size());
  for (const CastMember& member : cast) {
    std::string separator = std::format("\n  {}: ", member.name);
    for (const std::filesystem::path& file : member.files) {
      text += std::exchange(separator, ", ") + path_text(file);
    }
  }
  return text;
}

}  // namespace pliant
