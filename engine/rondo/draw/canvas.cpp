#include <algorithm>

#include <rondo/draw/canvas.hpp>

namespace rondo {
namespace {

// "left_shift" as "Left shift", and "digit_1" as "1".
template <class Control>
std::string spoken(Control control, std::string_view prefix = {}) {
    std::string_view name = detail::type_of<Control>().enumerators.name_of(static_cast<int>(control));
    if (name.empty()) return format_text("#{}", static_cast<int>(control));
    if (name.starts_with("digit_")) name.remove_prefix(6);
    std::string words = std::string(prefix).append(name);
    std::ranges::replace(words, '_', ' ');
    if (words[0] >= 'a') words[0] = static_cast<char>(words[0] - 'a' + 'A');
    return words;
}

}  // namespace

Canvas::Canvas(const detail::CanvasContext& context, const Blend& blend, Vec2 offset)
    : Painter(context.list, context.assets, offset),
      view(context.list.fit().view),
      assets(context.assets),
      context_(context),
      blend_(blend) {}

float Canvas::load_progress(HashedName group) const {
    return assets.loaded(group) ? 1 : detail::pak_of(assets).progress(group.hash);
}

const MatchStatus& Canvas::match() const {
    static const MatchStatus offline;
    return context_.match != nullptr ? *context_.match : offline;
}

std::vector<ControlBinding> Canvas::control_conflicts(HashedName action, ControlChoice which) const {
    which.player = match().controls_of(which.player);
    return context_.actions.conflicts(action, which);
}

std::string Canvas::control_label(HashedName action, ControlChoice which) const {
    which.player = match().controls_of(which.player);
    const auto control = context_.actions.control_of(action, which);
    if (!control) return {};
    if (const auto* button = std::get_if<MouseButton>(&*control)) return spoken(*button, "mouse ");
    if (const auto* button = std::get_if<Gamepad>(&*control)) return spoken(*button);
    const auto key = std::get<Keyboard>(*control);
    const std::string_view printed = context_.actions.key_label(key);
    return printed.empty() ? spoken(key) : std::string(printed);
}

void Canvas::camera(const Camera& camera) {
    if (offscreen()) return Painter::camera(camera);
    const std::size_t place = std::ranges::find(cameras(), camera.viewport, &Camera::viewport) - cameras().begin();
    RONDO_ASSERT(place < cameras_.size(), "a scene may draw in {} viewports; use fewer", cameras_.size());
    camera_count_ = std::max(camera_count_, place + 1);
    cameras_[place] = camera;
    Painter::camera(camera);
}

}  // namespace rondo
