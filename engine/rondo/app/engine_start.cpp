#include <rondo/app/engine.hpp>
#include <rondo/app/open_assets.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/platform/folders.hpp>
#include <rondo/replay/format/recording_format.hpp>

namespace rondo::detail {

Expected<> choose_first_scene(const FirstScene& first, GameStart& start) {
    if (!first) return {};
    const Boxed scene = first();
    const Type& type = scene.type();
    RONDO_ASSERT(!type.holds_unmanaged(),
                 "{} holds something Unmanaged, so a recording cannot start from a given one; give run a scene "
                 "that pushes it",
                 type.name);
    const auto packed = pack(type, scene.get());
    if (!packed) return fail("{}: {}", type.name, packed.error().message);
    start.first_scene = type.name;
    start.first_value = *packed;
    return {};
}

Engine::Engine(std::unique_ptr<platform::Platform> platform, RunOptions options, Flags flags)
    : options_(std::move(options)),
      flags_(std::move(flags)),
      platform_(std::move(platform)),
      actions_(options_.actions),
      languages_(platform_->languages()),
      groups_({options_.group_budget, flags_.headless || !flags_.replay.empty()}),
      pacer_(options_.tick_rate, options_.max_frame_time),
      pixels_(options_.size) {
    RONDO_ASSERT(options_.size.x > 0 && options_.size.y > 0 && options_.scale_mode != nullptr,
                 "a game needs a design size above zero and a scale mode; mend run's options");
}

Expected<> Engine::start(SceneList scenes, const std::string& pak, const FirstScene& first, GroupSource* groups) {
    if (std::exchange(waits_, false)) return start_game(std::move(scenes), pak, first);
    open_store();
    start_input();
    auto assets = pak.empty() ? Catalog() : open_pak(pak, groups).and_then(Catalog::open);
    if (!assets) return fail(assets.error());
    assets_ = *std::move(assets);
    if (auto renderer = start_renderer(); !renderer) return renderer;
    if (auto device = platform_->open_audio()) speakers_.emplace(assets_.sounds(), std::move(device));
    return start_game(std::move(scenes), pak, first);
}

// A replay brings its own profile, and only reads the folder: for the volumes, and the slots that playbacks show.
void Engine::open_store() {
    DataFolder::Place place{.path = flags_.data_dir, .read_only = !flags_.replay.empty()};
    if (place.path.empty()) {
        place.path = platform_->default_data_folder();
        place.own = true;
        place.required = platform_->surface() != nullptr;
        const std::string games = place.path.substr(0, place.path.find_last_of("/\\", place.path.size() - 2) + 1);
        for (const std::string& id : options_.former_ids)
            place.former.push_back(games + platform::folder_name(id) + '/');
    }
    store_.emplace(place);
    post_notices();
}

void Engine::start_input() {
    for (const ControlBinding& binding : store_->preferences.bindings) {
        if (actions_.accepts(binding)) continue;
        log_line(
            "warning: settings.json: the binding of '{}' is passed over; give it a control, a side if it is an axis, "
            "and one of the actions {}",
            binding.action, actions_.names());
    }
    for (int i = 0; i < (options_.on_frame ? 2 : 1); ++i)
        mappers_.emplace_back(actions_, options_.dead_zone, options_.touch);
}

Expected<> Engine::start_renderer() {
    if (platform_->surface() == nullptr && flags_.screenshot.empty()) return {};
    using render::Backend;
    const Backend backend = flags_.renderer.empty()     ? Backend::automatic
                            : flags_.renderer == "gles" ? Backend::gles
                                                        : Backend::vulkan;
    auto renderer =
        render::Renderer::create(platform_->surface(), assets_, {.backend = backend, .vsync = options_.vsync});
    if (!renderer) return fail(renderer.error());
    renderer_ = *std::move(renderer);
    return {};
}

Expected<> Engine::start_game(SceneList scenes, const std::string& pak, const FirstScene& first) {
    if (store_->preferences.fullscreen && !flags_.size) platform_->set_fullscreen(true);
    World& shown = SimulationParts::world(
        game_.emplace(World(std::move(scenes), {options_.tick_rate, options_.actions, assets_})));
    timeline_.emplace(shown);
    seat_.emplace(Seat::Parts{*game_, latch(), store_->preferences, projector_, *this});
    follow_preferences();
    fit_window();

    auto begun = begin_game(pak, first).and_then([&](const Beginning& beginning) {
        watchers_ = {&*seat_, &sound_watch_};
        return begin_watching(beginning, watchers_);
    });
    if (!begun) return begun;
    watchers_.push_back(&size_watch_);
    watchers_.push_back(&nan_watch_);
    if (std::optional<Replay>& replay = timeline_->replay) {
        runner_.emplace(shown, *replay, watchers_);
    } else {
        runner_.emplace(shown, *seat_, watchers_, &*seat_);
    }

    follow_preferences();  // a save may have brought its own
    label_keys();
    follow_players();
    note_shared();
    last_frame_ = platform_->now();
    return {};
}

Expected<Engine::Beginning> Engine::begin_game(const std::string& /*pak*/, const FirstScene& first) {
    if (!flags_.replay.empty()) return begin_replay();
    GameStart start{flags_.seed ? *flags_.seed : platform_->default_seed(), latch().take()};
    choose_language(start.input);
    if (const Expected<> chosen = choose_first_scene(first, start); !chosen) return fail(chosen.error());
    auto shared = SharedState(store_->stored()).store();
    if (!shared) return fail(shared.error());
    start.shared = *std::move(shared);
    return SimulationParts::world(*game_).start(start).transform([&] {
        seat_->start();
        return Beginning{std::move(start)};
    });
}

Expected<Engine::Beginning> Engine::begin_replay() {
    const std::string& path = flags_.replay;
    auto read = platform::read_file(path, max_recording_size).and_then([&](const Bytes& file) {
        return read_recording(file, path);
    });
    if (!read) return fail(read.error());
    stores_shared_ = false;
    Replay& replay = timeline_->replay.emplace(*std::move(read), path);
    waits_ = !replay.can_start(world());
    if (waits_) return fail(Error{});
    const Recording& run = replay.recording();
    return replay.start(SimulationParts::world(*game_), options_.title).transform([&] {
        return Beginning{run.header.start, !run.starts_fresh() || run.segment_at(0) > 0};
    });
}

Expected<> Engine::begin_watching(const Beginning& beginning, std::vector<Watcher*>& watchers) {
    if (timeline_->live() && !timeline_->recorder) start_recorder(beginning, 0);
    if (timeline_->recorder) watchers.push_back(&*timeline_->recorder);
    if (timeline_->replay) watchers.push_back(&*timeline_->replay);
    if (timeline_->replay && timeline_->recorder) timeline_->replay->forbid_skipping();
    return {};
}

void Engine::restart_recording() { start_recorder({.jump = true}, recording().header.build); }

void Engine::start_recorder(const Beginning& beginning, std::uint64_t build) {
    RecordingOptions settings = options_.recording;
    settings.keyframe_ticks = flags_.keyframes.value_or(settings.keyframe_ticks);
    RecordingHeader header = header_for(world(), beginning.start);
    header.title = options_.title;
    header.build = build;
    timeline_->recorder.emplace(std::move(header), settings, world(), beginning.jump);
}

}  // namespace rondo::detail
