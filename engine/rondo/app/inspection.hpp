#pragma once

#include <optional>
#include <vector>

#include <rondo/app/debug_switches.hpp>
#include <rondo/audio/output.hpp>
#include <rondo/platform/platform.hpp>
#include <rondo/render/renderer.hpp>

namespace rondo::detail {

class Engine;

/// Where the loop lets the inspector in. This base is a build without one, and changes nothing.
class Inspection {
public:
    /// What it borrows of the engine.
    struct Surroundings {
        platform::Platform& platform;
        Engine& engine;
        DebugSwitches& switches;
        render::Renderer* renderer;  ///< Null without a window.
        audio::Output* speakers;     ///< Null without sound.
    };

    virtual ~Inspection() = default;

    /// A frame calls these five in this order. A hidden window leaves out the last.
    virtual void begin_frame() {}
    /// Takes out the events that the game must not have.
    virtual void take_events(std::vector<platform::Event>& /*events*/) {}
    /// How many ticks to run, when this many are due.
    [[nodiscard]] virtual int ticks_to_run(int due) { return due; }
    /// Runs the panels, and does what they ask.
    virtual void update() {}
    /// Adds the shapes and the panels to a frame of the game.
    virtual void draw(DrawList& /*list*/, float /*alpha*/) {}

    /// Whether the game stands at a tick, so that there is nothing to blend.
    [[nodiscard]] virtual bool paused() const { return false; }
    /// Whether the window should outlast the replay that it shows.
    [[nodiscard]] virtual bool keeps_window() const { return false; }
    /// The same view, in the room that the panels leave.
    [[nodiscard]] virtual ViewFit fitted(const ViewFit& fit) const { return fit; }
    /// Where text is being typed into the panels.
    [[nodiscard]] virtual std::optional<Rect> text_field() const { return {}; }
    virtual void close() {}
};

}  // namespace rondo::detail
