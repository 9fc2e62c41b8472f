#pragma once

#include <array>
#include <span>
#include <string>

#include <rondo/assets/catalog.hpp>
#include <rondo/base/time/time.hpp>
#include <rondo/draw/painter.hpp>
#include <rondo/draw/running_hook.hpp>
#include <rondo/frame/input/seat_screen.hpp>
#include <rondo/frame/online.hpp>
#include <rondo/shared/shared_state.hpp>

namespace rondo {

class Phrase;
class WorldView;

namespace detail {
struct GameState;
struct Screen;
class UiPainter;

/// All that a `Canvas` borrows.
struct CanvasContext {
    DrawList& list;
    const Catalog& assets;
    const ActionMap& actions;
    const SharedState& shared;
    const Screen* screen = nullptr;  ///< Where a `Playback` gets its pictures.
    const GameState* world = nullptr;
    const MatchStatus* match = nullptr;
    const SharedState* own_settings = nullptr;  ///< In a match, where the world has the host's.
    const SeatScreen* own_screen = nullptr;     ///< Likewise.
};
}  // namespace detail

/// How `control_icon` draws.
struct ControlIconOptions {
    Color color{};  ///< Of the key that is drawn if the game has no sprite for it. Its alpha fades either.
    AxisSide side = AxisSide::none;  ///< One direction of an axis action, in place of all four.
    std::optional<int> player{};     ///< In place of `local_player()`.
    std::optional<int> layer{};      ///< In place of the current layer.
};

/// What a scene draws on, at a moment between its last two ticks. The drawing calls are `Painter`'s. It cannot change
/// the game, so the frame rate cannot either.
class Canvas : public Painter {
public:
    Canvas(const detail::CanvasContext& context, const Blend& blend, Vec2 offset = {});

    const Rect view;        ///< The part of design space that the window shows.
    const Catalog& assets;  ///< Sizes, lengths and data, to read.

    /// It goes wherever a time is wanted: `body.at(c)`, `tween.at(c)`.
    operator const Blend&() const { return blend_; }
    operator const Clocks&() const { return blend_.clocks; }

    /// How long a clock has run at the moment shown: for what only looks alive, such as a blinking prompt.
    [[nodiscard]] Duration time(Clock clock = Clock::scene) const { return blend_.clocks.now(clock).time; }
    /// The game's one `T`, to read. Settings are always this seat's own.
    template <class T>
    [[nodiscard]] const T& shared() const {
        const bool own = detail::lifetime_of<T>() == SharedFor::settings && context_.own_settings != nullptr;
        return (own ? *context_.own_settings : context_.shared).template get<T>();
    }
    /// One player's own `T`, to read.
    template <class T>
    [[nodiscard]] const T& shared(int player) const {
        return context_.shared.get<T>(player);
    }
    /// The world's scenes, for a local scene to read.
    [[nodiscard]] WorldView world() const;
    /// The first player of the seat that this is drawn at: whose camera or HUD to show. Offline it is 0.
    [[nodiscard]] int local_player() const { return match().players.empty() ? 0 : match().players.front(); }
    /// Who is in the online match. Offline it is empty.
    [[nodiscard]] const MatchRoster& roster() const;
    /// What this seat knows of its match, such as the invitation and the pings.
    [[nodiscard]] const MatchStatus& match() const;
    /// The kind of device that `local_player()` used last: which buttons a hint should show.
    [[nodiscard]] InputDevice device() const { return device(local_player()); }
    /// Likewise for any player.
    [[nodiscard]] InputDevice device(int player) const;
    /// The part of the view that no notch, round corner or bar of the system covers: the place for a HUD.
    [[nodiscard]] Rect safe_area() const { return detail::safe_part(view, screen().insets); }
    /// As `Input::fingertip`, at the seat that this is drawn at.
    [[nodiscard]] float fingertip() const { return screen().fingertip; }
    /// Draws a slot's thumbnail, as large as fits in `area`, and says whether it could: the picture takes a few frames
    /// to come from the disk, and a slot may have none.
    bool thumbnail(std::string_view slot, Rect area, Color tint = {});
    /// How much of a load group has come, from 0 to 1, for a bar. On a site it follows the download, byte by byte.
    [[nodiscard]] float load_progress(HashedName group) const;
    /// What to call an action's control in the player's own bindings and layout, such as "Z" or "Left shift".
    [[nodiscard]] std::string control_label(HashedName action, ControlChoice which = {}) const;
    /// The other bindings that share a control with this action, unless the game's defaults have them share it.
    [[nodiscard]] std::vector<ControlBinding> control_conflicts(HashedName action, ControlChoice which = {}) const;

    using Painter::text;
    /// A phrase in the language in use, with its colours, icons and other marks. An argument is never read for marks.
    template <std::same_as<Phrase> Words>
    void text(Vec2 pos, const Words& words, const TextOptions& options = {}) {
        add_phrase(pos, words, assets.language(), options);
    }
    /// Likewise in one of `assets.languages()`, or with an empty tag in the one that stands in for the others.
    template <std::same_as<Phrase> Words, detail::text_like Tag = std::string_view>
    void text(Vec2 pos, const Words& words, const Tag& language, const TextOptions& options) {
        add_phrase(pos, words, language, options);
    }
    /// What a `[control=ACTION/]` mark shows: the picture of an action's control on the device that the player is
    /// using.
    void control_icon(HashedName action, Rect box, const ControlIconOptions& options = {});

    /// As `Painter::camera`. The scene's entities are drawn in each viewport, by the last camera that it was given.
    void camera(const Camera& camera);  // NOLINT(bugprone-derived-method-shadowing-base-method): it adds to it
    /// Those cameras.
    [[nodiscard]] std::span<const Camera> cameras() const { return std::span(cameras_).first(camera_count_); }

private:
    friend class Playback;
    friend detail::UiPainter;

    [[nodiscard]] const detail::SeatScreen& screen() const;

    void add_phrase(Vec2 pos, const Phrase& words, std::string_view language, const TextOptions& options);

    detail::CanvasContext context_;
    detail::RunningHook running_{*this};
    Blend blend_;
    std::array<Camera, 16> cameras_{};
    std::size_t camera_count_ = 0;
};

}  // namespace rondo
