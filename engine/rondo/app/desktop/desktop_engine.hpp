#pragma once

#include <rondo/app/desktop/asset_reloader.hpp>
#include <rondo/app/desktop/captures.hpp>
#include <rondo/app/desktop/determinism_check.hpp>
#include <rondo/app/desktop/recording_files.hpp>
#include <rondo/app/engine.hpp>
#include <rondo/run/rollback_check.hpp>
#include <rondo/seat/script.hpp>

namespace rondo::detail {

/// The engine with what takes a command line or a disk: scripts, saves and recordings as files, checks, captures and
/// hot reloading.
class DesktopEngine final : public Engine {
public:
    using Engine::Engine;

private:
    Expected<Beginning> begin_game(const std::string& pak, const FirstScene& first) override;
    Expected<> begin_watching(const Beginning& beginning, std::vector<Watcher*>& watchers) override;
    void drive(std::uint64_t tick, VirtualInput input) override;
    void restart_recording() override;
    void complete(InputFrame& input, const World& game) override;
    Expected<> write_outputs(render::Renderer* renderer, DrawList& last_frame) override;

    [[nodiscard]] Expected<> check_flags() const;
    [[nodiscard]] Expected<> read_script();
    [[nodiscard]] Expected<Beginning> begin_from_save(const std::string& path);
    [[nodiscard]] Expected<> begin_recording(const Beginning& beginning);
    [[nodiscard]] Expected<> write_save_file(const std::string& path) const;
    [[nodiscard]] Expected<> write_dump(const std::string& path) const;

    InputScript script_;
    AssetReloader reloader_;
    Captures captures_{flags_};
    std::string record_file_ = flags_.record;  // a run that joins or leaves a match goes on in another
    int record_files_ = 1;
    std::optional<RecordingFiles> files_;
    std::optional<DeterminismCheck> determinism_;
    RollbackCheck rollback_;
};

}  // namespace rondo::detail
