#include <rondo/assets/phrase_wording.hpp>
#include <rondo/draw/canvas.hpp>
#include <rondo/draw/lettering.hpp>
#include <rondo/pak/pak.hpp>

// Phrases, and the pictures of controls that they may have in a line.
namespace rondo {
namespace {

struct InlinePicture {
    detail::GlyphStyle style;
    Vec2 middle;
};

// What fits on a key, for the labels that would not.
constexpr std::string_view short_labels =
    "|Left=←|Right=→|Up=↑|Down=↓|Escape=Esc|Backspace=Bksp|Left shift=Shift|Right shift=Shift|Left ctrl=Ctrl|Right "
    "ctrl=Ctrl"
    "|Left alt=Alt|Right alt=Alt|Forward delete=Del|Page up=PgUp|Page down=PgDn|Keypad enter=Enter|Mouse left=LMB"
    "|Mouse right=RMB|Mouse middle=MMB|Left shoulder=LB|Right shoulder=RB|Left trigger=LT|Right trigger=RT"
    "|Left stick press=L3|Right stick press=R3|Dpad left=←|Dpad right=→|Dpad up=↑|Dpad down=↓|";

std::string short_label(const std::string& label) {
    const std::size_t found = short_labels.find('|' + label + '=');
    if (found == std::string_view::npos) return label.contains(" stick ") ? label.substr(0, 1) + 'S' : label;
    const std::string_view rest = short_labels.substr(found + label.size() + 2);
    return std::string(rest.substr(0, rest.find('|')));
}

// As the enumerator is spelt, which does not follow the keyboard's layout.
std::string_view enumerator_of(const InputControl& control) {
    if (const auto* key = std::get_if<Keyboard>(&control))
        return detail::type_of<Keyboard>().enumerators.name_of(static_cast<int>(*key));
    if (const auto* button = std::get_if<Gamepad>(&control))
        return detail::type_of<Gamepad>().enumerators.name_of(static_cast<int>(*button));
    return detail::type_of<MouseButton>().enumerators.name_of(static_cast<int>(std::get<MouseButton>(control)));
}

// Makers print different letters on the four, so it is shown by its place.
void draw_face_button(Painter& painter, Gamepad button, Rect box, const ControlIconOptions& options) {
    constexpr Vec2 places[] = {{0, 1}, {1, 0}, {-1, 0}, {0, -1}};
    for (int each = 0; each < 4; ++each) {
        const Color color = options.color.faded(each == static_cast<int>(button) ? 1 : 0.3f);
        painter.circle(box.center() + places[each] * box.h * 0.34f, box.h * 0.21f,
                       {.color = color, .layer = options.layer});
    }
}

}  // namespace

void Canvas::add_phrase(Vec2 pos, const Phrase& words, std::string_view language, const TextOptions& options) {
    std::vector<InlinePicture> pictures;
    {
        const detail::TextLayout layout = detail::lay_out(assets, words, language, options, options.reveal < 1);
        const double seconds = static_cast<double>(time(Clock::unscaled).flicks) / Duration::per_second;
        const detail::Lettering lettering(layout, pos, options, seconds);
        add_lettering(lettering);
        if (layout.styles.size() == 1 || !(layout.size > 0)) return;
        lettering.each_glyph([&](const detail::PlacedGlyph& glyph, const detail::GlyphStyle& style, Vec2 middle) {
            if (glyph.kind >= detail::GlyphKind::icon) pictures.emplace_back(style, middle).style.box *= layout.scale;
        });
    }
    // A key has text of its own, which cannot be set while the layout is held.
    for (const auto& [style, middle] : pictures) {
        const Color color =
            style.has_color ? style.color.faded(static_cast<float>(options.color.a) / 255) : options.color;
        if (style.picture == detail::GlyphKind::icon) {
            sprite(HashedName(style.name), middle, {.tint = {.a = color.a}, .layer = options.layer, .size = style.box});
        } else if (context_.actions.find(HashedName(style.name))) {
            control_icon(HashedName(style.name), Rect::around(middle, style.box),
                         {.color = color, .side = style.side, .layer = options.layer});
        } else if (detail::pak_of(assets).missing().is_new("control", style.name)) {
            log_line("warning: the text '{}' has a [control] that is no action; use one of: {}",
                     std::string_view(words), context_.actions.names());
        }
    }
}

void Canvas::control_icon(HashedName action, Rect box, const ControlIconOptions& options) {
    const int player = options.player.value_or(local_player());
    const InputDevice used = device(player);
    const detail::ActionMap::Action& declared = context_.actions.actions()[context_.actions.index_of(action)];
    const bool whole_axis = declared.axis >= 0 && options.side == AxisSide::none;
    ControlChoice which{whole_axis ? AxisSide::up : options.side, player, used == InputDevice::gamepad};
    const auto control = context_.actions.control_of(action, {which.side, match().controls_of(player), which.gamepad});

    constexpr std::string_view folders[] = {"keyboard", "mouse", "gamepad", "touch"};
    const bool by_action = used == InputDevice::touch || !control;
    std::string_view name = by_action ? std::string_view(declared.name) : enumerator_of(*control);
    if (whole_axis && name.ends_with("_up")) name.remove_suffix(3);  // "left_stick", or "dpad"
    const std::string own =
        format_text("controls/{}/{}", folders[static_cast<int>(by_action ? used : device_of(*control))],
                    whole_axis && !by_action && !which.gamepad ? name == "up" ? "arrows" : "wasd" : name);
    if (assets.has_sprite(own)) {
        const Vec2 size = assets.sprite_size(own);
        return sprite(own, box.center(),
                      {.scale = std::min(box.w / size.x, 1.15f * box.h / size.y),
                       .tint = {.a = options.color.a},
                       .layer = options.layer});
    }
    if (const auto* button = by_action ? nullptr : std::get_if<Gamepad>(&*control);
        button != nullptr && *button <= Gamepad::north)
        return draw_face_button(*this, *button, box, options);

    std::string label = used == InputDevice::touch ? declared.name : short_label(control_label(action, which));
    for (const AxisSide side : {AxisSide::left, AxisSide::down, AxisSide::right}) {
        which.side = side;
        if (whole_axis && !by_action && !name.ends_with("stick")) label += short_label(control_label(action, which));
    }
    if (label.empty()) label = "–";
    const float ems = assets.measure(label, {.size = 1}).x;
    const float height = 1.1f * box.h;
    const float size = std::min(0.75f * box.h, (box.w - 0.25f * box.h) / ems);
    const Rect key = Rect::around(box.center(), {clamped(ems * size + 0.4f * box.h, height, box.w), height});
    rect(key, {.color = options.color,
               .outline = box.h / 14,
               .corner = height * (which.gamepad || by_action ? 0.5f : 0.2f),
               .layer = options.layer});
    text(box.center(), label,
         {.size = size,
          .color = options.color,
          .align = TextAlign::center,
          .anchor = TextAnchor::middle,
          .layer = options.layer});
}

}  // namespace rondo
