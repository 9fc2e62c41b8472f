#include <algorithm>

#include <rondo/kit/ui/menu.hpp>
#include <rondo/kit/ui/widgets/ui_focus.hpp>
#include <rondo/kit/ui/widgets/ui_painter.hpp>

namespace rondo {

using namespace detail;

namespace {

// All in ems.
constexpr float least_menu_width = 12;
constexpr float title_ems = 1.5f;
constexpr float row_margins = 2 * (0.75f + 0.6f);

float widest_translation(const Phrase& words, const Catalog& assets, const TextOptions& style) {
    float widest = assets.measure(words, "", style).x;  // there may be no tables at all
    if (words.is_plain()) return widest;
    for (const std::string_view language : assets.languages())
        widest = std::max(widest, assets.measure(words, language, style).x);
    return widest;
}

// For the language that needs the most.
float fitted_width(const MenuState& menu, const Catalog& assets) {
    if (menu.options.width > 0) return 0;
    const AssetId font = StyleSheet(menu.ui.options, &assets).font;
    float widest = widest_translation(menu.options.title, assets, {.size = title_ems, .font = font});
    for (const MenuRow& row : menu.rows) {
        const bool plain = row.kind == MenuRow::Kind::label || row.kind == MenuRow::Kind::button;
        const float label = widest_translation(label_of(row), assets, {.size = 1, .font = font});
        widest = std::max(widest, label + (plain ? 0 : control_ems + 1.5f));
    }
    // Whole ems, so that a label with a changing number in it does not make the panel shiver.
    return clamped(std::ceil(widest + row_margins), least_menu_width, UiBox::fill);
}

}  // namespace

struct MenuPanel::Geometry {
    detail::SeatScreen screen;
    std::string language;
    int reloads = 0;
    std::uint32_t tick = 0;  // since a rewind changes the state and not this
    std::vector<Rect> areas{};
    std::vector<Rect> controls{};
};

MenuBuilder::MenuBuilder(MenuPanel& menu, Tick& t, MenuOptions options)
    : UiBuilder(menu.state_.ui, t, screen_options(options)), menu_(menu) {
    menu.state_.options = std::move(options);
    menu.state_.options.player = player();
    const UiViewer viewer = viewer_of(player());
    menu.seen_ = {t.assets, viewer.insets, viewer.fingertip, std::string(viewer.language)};
    menu.geometry_.reset();
    open_menu(writer_, menu.state_.options);
}

MenuBuilder::~MenuBuilder() {
    MenuState& menu = menu_.state_;
    menu.rows.clear();
    for (const Widget& widget : std::span(writer_.widgets).subspan(MenuState::first_row))
        menu.rows.push_back(row_of(widget));
    writer_.widgets[MenuState::panel].amount = fitted_width(menu, t_.assets);
    menu_.geometry_.reset();
}

int MenuPanel::focus() const {
    const int row = std::max(state_.ui.foci[0].widget - MenuState::first_row, -1);
    return rows().empty() ? row : std::min(row, static_cast<int>(rows().size()) - 1);
}

void MenuPanel::set_focus(int row) {
    UiState& ui = state_.ui;
    const auto count = static_cast<int>(rows().size());
    int& widget = ui.foci[0].widget;
    if (count == 0) {
        widget = std::clamp(row, 0, INT32_MAX - MenuState::first_row) + MenuState::first_row;
    } else {
        widget = next_reachable(ui.widgets, (row % count + count) % count + MenuState::first_row, 1, -1);
        scroll_to_widget(ui, widget);
    }
    UiHands& hands = ui.hands[0];
    hands.editing = hands.armed = false;
    hands.wait = {};
    hands.pending = {};
    geometry_.reset();
}

UiViewer MenuPanel::viewer_for(Rect view) const {
    const RunningHook* hook = RunningHook::innermost();
    UiViewer viewer = hook == nullptr         ? UiViewer{seen_.assets ? &*seen_.assets : nullptr, view, seen_.insets,
                                                         seen_.fingertip, seen_.language}
                      : hook->tick != nullptr ? UiBuilder::viewer_in(*hook->tick, state_.ui.options.player)
                                              : UiPainter::viewer_at(*hook->canvas);
    viewer.view = view;
    return viewer;
}

const MenuPanel::Geometry& MenuPanel::geometry(Rect view) const {
    const std::size_t count = state_.rows.size() + MenuState::first_row;
    const UiViewer viewer = viewer_for(view);
    Geometry found{{view, viewer.insets, viewer.fingertip},
                   std::string(viewer.language),
                   viewer.assets != nullptr ? viewer.assets->reloads() : -1,
                   state_.ui.tick};
    const auto key = [](const Geometry& one) { return std::tie(one.screen, one.language, one.reloads, one.tick); };
    if (geometry_ && key(*geometry_) == key(found) && geometry_->areas.size() == count) return *geometry_;
    const UiLayout layout(state_.ui, viewer);
    for (int index = 0; index < std::ssize(layout.places); ++index) {
        found.areas.push_back(layout.places[index].area);
        found.controls.push_back(layout.control_of(index));
    }
    found.areas.resize(count, Rect::around(view.center(), {}));  // before its first update
    return *(geometry_ = std::make_shared<const Geometry>(std::move(found)));
}

Rect MenuPanel::area(Rect view) const { return geometry(view).areas[MenuState::panel]; }

Rect MenuPanel::list_area(Rect view) const { return geometry(view).areas[MenuState::list]; }

Rect MenuPanel::row_area(int row, Rect view) const {
    if (rows().empty()) return list_area(view);
    // Before the first and after the last, rows go on as those are.
    const int nearest = std::clamp(row, 0, static_cast<int>(rows().size()) - 1);
    const Rect found = geometry(view).areas[nearest + MenuState::first_row];
    return found.moved({0, found.h * (static_cast<float>(row) - static_cast<float>(nearest))});
}

Rect MenuPanel::control_area(int row, Rect view) const {
    RONDO_ASSERT(row >= 0 && row < std::ssize(rows()), "this menu has no row {}; it has {}, from 0", row,
                 rows().size());
    return geometry(view).controls[row + MenuState::first_row];
}

void MenuPanel::draw_from(Canvas& c, int root) const {
    if (rows().empty()) return;
    UiPainter(c, state_.ui, UiPainter::viewer_at(c)).draw(root, [](const UiDrawing& /*none*/) {});
}

void MenuPanel::draw(Canvas& c) const { draw_from(c, 0); }

void MenuPanel::draw_rows(Canvas& c) const { draw_from(c, MenuState::list); }

}  // namespace rondo
