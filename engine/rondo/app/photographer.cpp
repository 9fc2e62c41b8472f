#include <rondo/app/photographer.hpp>

namespace rondo::detail {

Thumbnail Photographer::take(render::Renderer& renderer, const Subject& subject, const std::string& slot,
                             Duration now) {
    if (slot == slot_ && now - taken_ < 1_s) return last_;
    const World& game = subject.game;
    const Rect view = game.state().seat.view;
    if (view.empty()) return {};
    const Vec2i size = Thumbnail::size_for(view.size());
    const Vec2i pixels{size.x * Thumbnail::samples, size.y * Thumbnail::samples};
    const Vec2 scale = pixels / view.size();

    DrawList list;
    list.begin(pixels, {view, scale, -view.min() * scale}, subject.background);
    renderer.set_art(subject.assets);
    CanvasContext context = game.canvas_context(subject.assets, list, nullptr);
    context.match = &subject.seat.match;
    if (const auto& own = subject.seat.own) {
        context.own_settings = &own->settings;
        context.own_screen = &own->screen;
    }
    draw_scenes(game.state(), context, game.moment(1));
    const Expected<render::Picture> picture = renderer.capture(list);
    slot_ = slot;
    taken_ = now;
    return last_ = picture ? Thumbnail::shrunk(picture->pixels, size) : Thumbnail();
}

}  // namespace rondo::detail
