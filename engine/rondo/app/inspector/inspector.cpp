#include <algorithm>
#include <utility>

#include <rondo/app/engine.hpp>
#include <rondo/app/inspector/inspector.hpp>
#include <rondo/app/run.hpp>
#include <rondo/base/containers/index_allocator.hpp>
#include <rondo/devtools/inspector/asset_names.hpp>
#include <rondo/devtools/inspector/panel_painter.hpp>
#include <rondo/platform/sdl/sdl_platform.hpp>

namespace rondo::detail {

void attach_inspector(Engine& engine) { engine.inspect_with<Inspector>(); }

void Inspector::open() {
    if (!panels_) {
        const std::string path = platform::program_folder() + RONDO_INSPECTOR_FILE;
        const auto function = platform::load_module(path, "rondo_open_panels");
        if (!function) {
            return log_line(
                "warning: {}: the inspector cannot open ({}); build the game again where Dear ImGui is "
                "installed",
                path, function.error().message);
        }
        const auto open_panels = reinterpret_cast<inspect::OpenPanels>(*function);
        panels_.reset(open_panels(inspect::letter_widths(built_in_font_.emplace())));
        input_.types = {&type_of<Vec2>(),
                        &type_of<Vec2i>(),
                        &type_of<Rect>(),
                        &type_of<Color>(),
                        &type_of<Duration>(),
                        &type_of<AssetId>(),
                        &type_of<IndexAllocator>(),
                        [](ChunkTable& list, std::size_t index, const void* element) { list.set(index, element); }};
    }
    open_ = true;
    router_ = {};
    input_.events = {{inspect::UiEvent::Kind::focus_lost}};  // they missed whatever was let go meanwhile
    input_.costs.clear();
    output_.room = Rect::between({}, Vec2(around_.platform.window().pixels));
    last_lap_ = last_update_ = around_.platform.now();
    cost_ = {};
    own_draw_calls_ = 0;
}

// A game that stood still with nothing to say why would look hung, so closing resumes it.
void Inspector::close() {
    if (output_.text_field) around_.platform.set_text_entry({});
    open_ = switches_.paused = step_due_ = future_cut_ = false;
    output_ = {};
    held_sounds_.reset();
}

bool Inspector::take_key(const platform::Event& event) {
    const auto* moved = std::get_if<platform::ControlMoved>(&event);
    const auto* key = moved != nullptr && moved->value > 0 ? std::get_if<Keyboard>(&moved->control) : nullptr;
    if (key == nullptr || *key < Keyboard::f1 || *key > (open_ ? Keyboard::f4 : Keyboard::f1)) return false;
    if (std::ranges::contains(around_.engine.world().actions().bindings(), moved->control, &ControlBinding::control))
        return false;

    if (*key == Keyboard::f1) {
        open_ ? close() : open();
    } else if (*key == Keyboard::f2) {
        switches_.paused = !switches_.paused;
    } else {
        step(*key == Keyboard::f3 ? -1 : 1);
    }
    return true;
}

void Inspector::take_events(std::vector<platform::Event>& events) {
    std::size_t kept = 0;
    for (platform::Event& event : events) {
        if (take_key(event) || (open_ && router_.route(event, output_, input_.events))) continue;
        std::swap(events[kept++], event);
    }
    events.resize(kept);
}

void Inspector::lap(inspect::Stage stage) {
    const Duration now = around_.platform.now();
    cost_[std::to_underlying(stage)] += (now - std::exchange(last_lap_, now)).seconds() * 1000;
}

// The graph stands still with the game, so that a slow frame can be looked at.
void Inspector::begin_frame() {
    if (!open_) return;
    lap(inspect::Stage::wait);
    const inspect::FrameCost cost = std::exchange(cost_, {});
    if (switches_.paused) return;
    if (input_.costs.size() == inspect::PanelInput::most_costs) input_.costs.erase(input_.costs.begin());
    input_.costs.push_back(cost);
}

int Inspector::ticks_to_run(int due) {
    if (!open_) return due;
    lap(inspect::Stage::input);
    const bool stepping = std::exchange(step_due_, false);
    if (switches_.paused) due = stepping ? 1 : 0;
    if (due > 0 && around_.engine.has_tick()) {
        future_cut_ = false;
        held_sounds_.reset();
    }
    return due;
}

std::uint64_t Inspector::last_tick() const {
    return future_cut_ ? around_.engine.game().ticks() : around_.engine.recording().last_tick();
}

// In the past of a live game a step follows the recording, and so forgets nothing.
void Inspector::step(int direction) {
    const std::uint64_t now = around_.engine.game().ticks();
    switches_.paused = true;
    if (direction > 0 && (now >= last_tick() || !around_.engine.timeline().live())) {
        step_due_ = true;
    } else if (direction > 0 || now > around_.engine.recording().first_tick()) {
        seek(direction > 0 ? now + 1 : now - 1);
    }
}

void Inspector::seek(std::uint64_t tick) {
    switches_.paused = true;
    if (tick == around_.engine.game().ticks()) return;
    hold_sounds();
    if (const auto there = around_.engine.seek(tick); !there) {
        seek_error_ = there.error().message;
        return;
    }
    future_cut_ = false;
    // They belong to another moment. The next tick starts those of its own, each at its right place.
    if (!held_sounds_ || held_sounds_->voices.empty()) return;
    held_sounds_->voices.clear();
    around_.speakers->submit(*held_sounds_);
}

// Says the last tick again, with its loops and music held as under a pause menu.
void Inspector::hold_sounds() {
    if (around_.speakers == nullptr || held_sounds_) return;
    SoundList& list = held_sounds_.emplace(around_.engine.game().sounds());
    list.shots.clear();
    for (DeclaredVoice& voice : list.voices) voice.held = true;
    around_.speakers->submit(list);
}

void Inspector::describe_game() {
    const Timeline& run = around_.engine.timeline();
    const World& game = around_.engine.world();
    input_.types.asset_names = inspect::asset_names(game.assets());
    input_.roots.clear();
    for (const GameState* state : {&game.state(), &SimulationParts::local(around_.engine.game()).state()}) {
        for (const StackEntry& entry : state->stack)
            input_.roots.push_back({&entry.scene.type(), const_cast<void*>(entry.scene.get())});
    }
    game.state().shared.each(
        [&](const Boxed& value) { input_.roots.push_back({&value.type(), const_cast<void*>(value.get()), true}); });

    inspect::Timeline& timeline = input_.timeline;
    timeline = {run.recording().first_tick(), game.ticks(), last_tick(), game.tick_rate(), run.live()};
    for (const Segment& segment : run.recording().segments) {
        if (segment.jump && segment.tick <= timeline.last) timeline.jumps.push_back(segment.tick);
    }
    timeline.why_off = seek_error_.empty() ? game.why_unmanaged() : seek_error_;
    input_.counts.voices = around_.speakers != nullptr ? around_.speakers->stats().voices : 0;
}

void Inspector::update() {
    if (!open_) return;
    lap(inspect::Stage::ticks);
    if (!around_.engine.has_tick()) switches_.paused = true;
    const platform::WindowState window = around_.platform.window();
    if (window.pixels.x > 0 && window.pixels.y > 0) input_.pixels = window.pixels;
    input_.scale = window.scale;
    input_.seconds = (last_lap_ - std::exchange(last_update_, last_lap_)).seconds();
    describe_game();

    const bool was_typing = output_.text_field.has_value();
    switches_.lag_spike = around_.switches.lag_spike;
    switches_.no_blend = around_.switches.no_blend;
    panels_->frame(input_, switches_, output_);
    input_.events.clear();
    around_.switches = {.lag_spike = switches_.lag_spike, .no_blend = switches_.no_blend};
    if (output_.text_field.has_value() != was_typing) around_.platform.set_text_entry(output_.text_field);

    if (std::exchange(output_.edited, false)) {
        std::ignore = around_.engine.edit();  // the panels have written in place
        future_cut_ = true;
    }
    if (const int direction = std::exchange(output_.step, 0); direction != 0) step(direction);
    if (const auto tick = std::exchange(output_.seek, {})) seek(*tick);
    if (switches_.paused) hold_sounds();
    lap(inspect::Stage::inspector);
}

ViewFit Inspector::fitted(const ViewFit& fit) const {
    if (!open_) return fit;
    const Rect shown = fit.to_pixels(fit.view);
    const Rect& room = output_.room;
    if (room.empty() || shown.empty()) return fit;
    const float shrink = std::min({1.0f, room.w / shown.w, room.h / shown.h});
    const Vec2 corner = room.center() - shown.size() * shrink / 2;
    const Vec2 scale = fit.scale * shrink;
    return {fit.view, scale, Vec2{std::round(corner.x), std::round(corner.y)} - fit.view.min() * scale};
}

void Inspector::draw(DrawList& list, float alpha) {
    if (!open_) return;
    lap(inspect::Stage::draw);
    const World& game = around_.engine.world();
    const std::size_t first_group = drawing_of(list).groups.size();
    input_.counts.quads = static_cast<int>(drawing_of(list).quads.size());
    inspect::paint_border(game.assets(), list);
    if (switches_.shapes) shapes_.draw(game, alpha, list);
    inspect::paint_panels(output_.picture, game.assets(), list);
    const int last_own = std::exchange(own_draw_calls_, inspect::draw_calls_from(list, first_group));
    lap(inspect::Stage::inspector);
    // This waits for the last frame, as presenting this one is about to.
    if (around_.renderer != nullptr) input_.counts.draw_calls = around_.renderer->stats().draw_calls - last_own;
}

}  // namespace rondo::detail
