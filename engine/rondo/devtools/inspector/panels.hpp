#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <rondo/base/containers/chunked_list.hpp>
#include <rondo/frame/draw/draw_options.hpp>
#include <rondo/frame/input/controls.hpp>
#include <rondo/state/reflect/type.hpp>

namespace rondo {
class Catalog;
}

// All that passes between a game and the inspector's panels. Those are a module, loaded at the first F1, so that a game
// starts without Dear ImGui and the libraries that it brings. The module links no part of the engine: it has these
// values, and what headers define. Lengths are in the window's pixels.
namespace rondo::detail::inspect {

/// Something that the developer did to the panels.
struct UiEvent {
    enum class Kind : std::uint8_t { pointer, wheel, control, text, focus_lost };

    Kind kind = Kind::pointer;
    Vec2 amount{};  ///< The pointer's place, or the wheel's notches.
    InputControl control{};
    bool down = false;
    std::string text{};
};

/// The way back from an `AssetId`, which is only a hash, to its name.
struct AssetNames {
    const Catalog* assets = nullptr;
    std::string (*find)(const Catalog& assets, AssetId id) = nullptr;  ///< Empty if it is not known.
    void (*learn)(const Catalog& assets, std::string_view name) = nullptr;
};

/// The game's own tables of the types that are not shown field by field.
struct KnownTypes {
    const Type* vec2 = nullptr;
    const Type* vec2i = nullptr;
    const Type* rect = nullptr;
    const Type* color = nullptr;
    const Type* duration = nullptr;
    const Type* asset = nullptr;
    const Type* indices = nullptr;
    void (*set_element)(ChunkTable& list, std::size_t index, const void* element) = nullptr;
    AssetNames asset_names{};
};

/// A scene or a shared value.
struct StateRoot {
    const Type* type = nullptr;
    void* value = nullptr;
    bool shared = false;
};

/// The ticks that can be reached.
struct Timeline {
    std::uint64_t first = 0;
    std::uint64_t now = 0;
    std::uint64_t last = 0;
    int tick_rate = 60;
    bool live = true;                    ///< False in a replay, where nothing can be edited.
    std::vector<std::uint64_t> jumps{};  ///< The ticks of edits, loads and resumptions.
    std::string why_off{};               ///< Empty if it can be scrubbed.
};

/// The parts of a frame, in their order.
enum class Stage : std::uint8_t { input, ticks, draw, inspector, wait };
/// Milliseconds for each stage.
using FrameCost = std::array<float, 5>;

/// What the game's own part of the last frame took.
struct FrameCounts {
    int draw_calls = 0;
    int quads = 0;
    int voices = 0;
};

/// What the panels show.
struct PanelInput {
    Vec2 pixels{};
    float scale = 1;    ///< Pixels for each point of the display.
    float seconds = 0;  ///< Since their last frame.
    std::vector<UiEvent> events{};
    KnownTypes types{};
    std::vector<StateRoot> roots{};
    Timeline timeline{};
    std::vector<FrameCost> costs{};  ///< The oldest first.
    FrameCounts counts{};

    static constexpr std::size_t most_costs = 150;
};

/// What the panels turn on and off.
struct PanelSwitches {
    bool paused = false;
    bool shapes = false;
    bool lag_spike = false;
    bool no_blend = false;
};

/// A character of the built-in font.
struct Letter {
    char32_t code = 0;
    Vec2 corner{};     ///< The top left of its line.
    float height = 0;  ///< Of its line.
    Color color{};
};

/// The panels as triangles and letters.
struct PanelPicture {
    /// Those from the ends of the last batch to these. Its letters lie above its triangles.
    struct Batch {
        Rect clip{};
        std::size_t vertices_end = 0;
        std::size_t letters_end = 0;
    };

    std::vector<MeshVertex> vertices{};
    std::vector<Letter> letters{};
    std::vector<Batch> batches{};
};

/// What came of one frame of the panels.
struct PanelOutput {
    PanelPicture picture{};
    Rect room{};               ///< The part of the window that they leave to the game.
    bool has_pointer = false;  ///< Wherever it is: they are in a drag, or have a menu open.
    bool has_keys = false;
    std::optional<Rect> text_field{};

    bool edited = false;  ///< Whether they wrote to a root.
    int step = 0;         ///< 1 for a tick on, -1 for a tick back.
    std::optional<std::uint64_t> seek{};
};

/// How far a character of the built-in font advances, in heights of its line.
struct LetterWidths {
    const void* context = nullptr;
    float (*of)(const void* context, char32_t code) = nullptr;
};

/// The module's side of the seam.
class Panels {
public:
    virtual ~Panels() = default;
    virtual void frame(const PanelInput& input, PanelSwitches& switches, PanelOutput& output) = 0;
};

/// The type of the module's one function, `rondo_open_panels`. The caller owns what it gives.
using OpenPanels = Panels* (*)(const LetterWidths& widths);

}  // namespace rondo::detail::inspect
