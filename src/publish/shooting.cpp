// Draws a film's frames.
#include <algorithm>
#include <future>
#include <utility>

#include "pixels/rect.hpp"
#include "publish/film.hpp"
#include "runtime/stepping.hpp"

namespace pliant {
namespace {

// The middle of a canvas, as large as it must be to fill a view.
View covering(Rect canvas, View view) {
  const Vec2 size = top_left({std::max(canvas.width, 1), std::max(canvas.height, 1)});
  const Vec2 frame = top_left({view.width, view.height});
  const float scale = std::max(frame.x / size.x, frame.y / size.y);
  view.scale = {scale, scale};
  view.origin = top_left(canvas) + (size - frame / scale) / 2;
  return view;
}

// What stands behind the subject.
class Scenery {
 public:
  Scenery(const Baked& baked, const View& view, int threads)
      : actor_(baked.rig),
        rasterizer_(baked.pages, {.threads = threads}),
        view_(covering(baked.rig.canvas(), view)) {}

  void restart() {
    actor_ = Actor(actor_.rig());
    picture_ = {};
  }

  void play_on(double seconds) { advance(actor_, seconds); }

  // It is drawn again only if it has changed.
  const Image& picture() {
    const DrawList list = actor_.draw_list();
    const auto same_dark = [](const DrawCommand& a, const DrawCommand& b) {
      return a.dark == b.dark;
    };
    if (picture_.empty() || list.revision != revision_ || !list.groups.empty() ||
        !std::ranges::equal(list.positions, positions_) ||
        !std::ranges::equal(list.commands, commands_, same_dark)) {
      picture_ = rasterizer_.draw(list, view_);
      revision_ = list.revision;
      positions_.assign(list.positions.begin(), list.positions.end());
      commands_.assign(list.commands.begin(), list.commands.end());
    }
    return picture_;
  }

 private:
  Actor actor_;
  Rasterizer rasterizer_;
  View view_;
  Image picture_;
  // What the picture was drawn from.
  std::uint32_t revision_ = 0;
  std::vector<Vec2> positions_;
  std::vector<DrawCommand> commands_;
};

// Steps through the film.
class Camera {
 public:
  Camera(const Film& film, const FilmPass& pass)
      : film_(film),
        pass_(pass),
        rasterizer_(film.subject.pages, {.threads = film.options.threads}),
        actor_(actor_for(film.subject, film.takes.front())) {
    if (film.subject.backdrop != nullptr) {
      scenery_.emplace(*film.subject.backdrop, film.view, film.options.threads);
    }
  }

  // How many frames it has drawn or passed over.
  std::size_t position() const { return position_; }

  // The next frame that is wanted, or an empty picture at the end.
  Image next() {
    while (pose_next()) {
      ++position_;
      if (!pass_.wants || pass_.wants(actor_, position_ - 1)) {
        return picture_of(position_ - 1);
      }
    }
    return {};
  }

 private:
  bool pose_next() {
    if (frame_ == film_.takes[take_].frames.times.size()) {
      if (take_ + 1 == film_.takes.size()) {
        return false;
      }
      actor_ = actor_for(film_.subject, film_.takes[++take_]);
      frame_ = 0;
      if (scenery_) {
        scenery_->restart();
      }
    }
    const FrameTimes& frames = film_.takes[take_].frames;
    const double time = frames.times[frame_];
    const double step = time - (frame_ > 0 ? frames.times[frame_ - 1] : 0);
    ++frame_;
    if (film_.subject.direct) {
      film_.subject.direct(actor_, time - frames.warm_up);
    }
    advance(actor_, step);
    if (scenery_) {
      scenery_->play_on(step);
    }
    return true;
  }

  Image picture_of(std::size_t index) {
    if (pass_.reuses != nullptr) {
      if (auto kept = pass_.reuses->frames.extract(index)) {
        return std::move(kept.mapped());
      }
    }
    Image picture = draw();
    if (pass_.keeps != nullptr && picture.values.size() <= pass_.keeps->pixels_left) {
      pass_.keeps->pixels_left -= picture.values.size();
      pass_.keeps->frames[index] = picture;
    }
    return picture;
  }

  Image draw() {
    const View& view = film_.view;
    DrawList list = actor_.draw_list();
    if (film_.options.flip) {
      const float sum = 2 * view.origin.x + static_cast<float>(view.width) / view.scale.x;
      mirrored_.resize(list.positions.size());
      std::ranges::transform(list.positions, mirrored_.begin(),
                             [sum](Vec2 point) { return Vec2{sum - point.x, point.y}; });
      list.positions = mirrored_;
    }
    return rasterizer_.draw(list, view, scenery_ ? &scenery_->picture() : nullptr);
  }

  const Film& film_;
  const FilmPass& pass_;
  Rasterizer rasterizer_;
  Actor actor_;
  std::optional<Scenery> scenery_;
  std::vector<Vec2> mirrored_;
  std::size_t take_ = 0;
  std::size_t frame_ = 0;  // the next one of the take
  std::size_t position_ = 0;
};

}  // namespace

void shoot(const Film& film, const FilmPass& pass, const std::function<void(Image)>& receive) {
  const std::launch when = film.options.threads > 1 ? std::launch::async : std::launch::deferred;
  const auto count = static_cast<float>(film.frame_count());
  Camera camera(film, pass);
  for (Image frame = camera.next(); !frame.empty();) {
    const float share = static_cast<float>(camera.position()) / count;
    std::future<Image> next = std::async(when, &Camera::next, &camera);
    receive(std::move(frame));
    if (film.options.progress && !pass.stage.empty()) {
      film.options.progress(pass.stage, pass.from + share * (pass.to - pass.from));
    }
    frame = next.get();
  }
}

}  // namespace pliant
