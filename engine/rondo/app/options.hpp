#pragma once

#include <any>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <rondo/devtools/flags.hpp>
#include <rondo/frame/draw/view.hpp>
#include <rondo/frame/input/touch_control.hpp>
#include <rondo/link/transport.hpp>
#include <rondo/replay/recording_options.hpp>
#include <rondo/seat/virtual_input.hpp>
#include <rondo/world/simulation.hpp>

namespace rondo {

namespace detail {
class Engine;
struct Companions;
/// Lets a started engine play online. A site whose game lists no relay never names this, and so does not link it.
void start_online_play(Engine& engine, const Companions& companions);
}  // namespace detail

/// A `rondo relay` that a game's matches may go through: "wss://example.org/relay", or "/relay" on its page's own host.
struct RelayUrl {
    RelayUrl(std::string address) : url(std::move(address)) {}
    RelayUrl(const char* address) : url(address) {}

    std::string url;
    void (*start)(detail::Engine& engine, const detail::Companions& companions) = detail::start_online_play;
};

/// What `RunOptions::open_transport` is asked for.
struct TransportRequest {
    bool hosts = false;
    std::string text{};  ///< Where to host, as the game or `--host` gave it; or else the invitation.
};

/// What `RunOptions::on_frame` is shown.
struct FrameInfo {
    const Simulation& game;  ///< Const, so that the frame rate can never change it.
    Input input;             ///< What the devices did since the last frame.
    Duration elapsed;        ///< Real time since the last frame, neither clamped nor smoothed.
};

/// Carries out one kind of a game's own requests. `handle` makes one.
using RequestHandler = std::function<void(const std::any& request, VirtualInput input, const Secrets& secrets)>;

/// Has `serve(request)` called after each tick for each `t.emit(Request{...})`. If it returns a value, the next tick
/// finds that in `t.replies<T>()`. It may take a `const Secrets&` as well.
template <class Request, class Serve>
[[nodiscard]] RequestHandler handle(Serve serve) {
    return [serve](const std::any& any, VirtualInput input, const Secrets& secrets) mutable {
        const auto* request = std::any_cast<Request>(&any);
        if (request == nullptr) return;
        const auto call = [&]() -> decltype(auto) {
            if constexpr (std::is_invocable_v<Serve&, const Request&>) {
                return serve(*request);
            } else {
                return serve(*request, secrets);
            }
        };
        if constexpr (std::is_void_v<decltype(call())>) {
            call();
        } else {
            input.reply(call());
        }
    };
}

/// How `run` runs a game. Give the fields that you want in this order.
struct RunOptions {
    std::string title = "Rondo";                    ///< Of the window.
    std::string id{};                               ///< Names the player's data folder; the project's, unless set.
    std::vector<std::string> former_ids{};          ///< Ids or titles that it once had. Their data is taken over.
    Vec2i size{640, 360};                           ///< The design size: the units that the game is written in.
    ScaleMode scale_mode = scale_modes::letterbox;  ///< How that lies on the window.
    Vec2 anchor{0.5f, 0.5f};                        ///< Where spare room goes, from 0 to 1 on each axis.
    Color background = rgb(0x14161F);               ///< What the view starts as in each frame.

    int tick_rate = 60;                ///< Ticks a second, from 1 to 1000.
    Duration max_frame_time = 250_ms;  ///< A longer frame counts as this long: the game slows, and owes nothing.
    bool vsync = true;                 ///< Whether frames keep to the display's rate.
    /// Bytes of load groups to keep in memory. Beyond it, those that no scene holds go, the longest unused first.
    std::uint64_t group_budget = std::uint64_t{256} << 20;

    std::vector<ActionSpec> actions{};  ///< The game's own, and new controls for those that every game has.
    float dead_zone = 0.2f;             ///< How far a stick may rest from its middle.
    /// The on-screen controls of a touch screen.
    std::vector<TouchControl> touch{{"move", {0, 0, 0.5f, 1}},
                                    {"aim", {0.5f, 0, 0.5f, 1}},
                                    {"fire", {0.5f, 0, 0.5f, 1}},
                                    {"pause", {0.9f, 0, 0.1f, 0.16f}, "II"}};
    /// Asked in each frame whether to draw those, so that they can keep off the menus. They work either way.
    std::function<bool(const Simulation& game)> shows_touch{};

    RecordingOptions recording{};  ///< A run in a window is recorded unless this says not.

    std::vector<CommandFlag> flags{};        ///< The game's own.
    std::vector<RequestHandler> handlers{};  ///< For the game's own requests; see `handle`.
    /// A source of input, such as a bot. It is called before each tick, and what it does is ordinary input to that
    /// tick. It is given the hands of this machine's first player, and `input.players()` lists them all.
    std::function<void(const Simulation& game, VirtualInput input)> before_tick{};
    /// Called once a frame, after the ticks and before drawing: the place for what is not game state.
    std::function<void(const FrameInfo& frame)> on_frame{};
    /// Asked in each frame for a mode in the place of `scale_mode`, so that the player can choose one in the settings.
    std::function<ScaleMode(const Simulation& game)> scale_mode_of{};
    /// Asked in each frame how far to turn the axes of keys, sticks and fingers clockwise: give the `angle` of a camera
    /// that turns with the view. Ticks and recordings then have the world's directions, in any window.
    std::function<float(const Simulation& game, Rect view)> axis_angle_of{};

    /// Where the game hosts unless it is told, and all that a link may name. A site with none has no online play.
    std::vector<RelayUrl> relays{};
    /// Opens a match's links in the place of Rondo's own: to play over Steam's network, say. It must not wait.
    std::function<Expected<std::unique_ptr<Transport>>(const TransportRequest& request)> open_transport{};
    /// The ticks of a match see the design size as their view. With this, each seat still draws in a view of its own.
    bool own_view_online = false;

    /// Tells `rondo hunt` how far a game has got. It keeps a state for each whole number, and favours the highest.
    double (*hunt_hint)(const Simulation& game) = nullptr;
};

}  // namespace rondo
