#pragma once

#include <optional>
#include <string>
#include <thread>

#include <rondo/base/failure.hpp>
#include <rondo/platform/growing_file.hpp>
#include <rondo/platform/job.hpp>
#include <rondo/platform/process/crash_handler.hpp>
#include <rondo/replay/format/recording_format.hpp>
#include <rondo/replay/recorder.hpp>

namespace rondo::detail {

/// Keeps a run's recording on the disk as it grows, so that a crash leaves a file, and says where. It watches
/// the run in its recorder's place. A deferred keyframe is written in the background, and the ticks that pass meanwhile
/// follow it, or are written if the process fails.
class RecordingFiles final : public Watcher {
public:
    /// Where they go.
    struct Place {
        std::string file{};        ///< That was asked for. Failing to write it is an error.
        std::string folder{};      ///< Or else for files of its own naming. Failing to write one is a warning.
        std::uint64_t budget = 0;  ///< Of the folder. Its oldest recordings are deleted to keep to it.
        bool can_split = true;     ///< Whether a long run can go on in a new file.
        std::string program{};     ///< To play a file with.
    };

    /// Borrows the recorder, and starts a file with all that it has.
    RecordingFiles(Place place, Recorder& recorder) : place_(std::move(place)), recorder_(recorder) {
        begin(recorder.recording());
        name_file_in_crashes();
    }

    Expected<> before_tick(const World& world, const InputFrame& input) override;
    Expected<> after_tick(const ConfirmedTick& tick) override;
    void on_jump(const World& world) override;
    /// Ends the file, and gives `outcome`.
    Expected<> finish(const World& world) override;
    /// Any error that writing the file which was asked for has met.
    [[nodiscard]] const Expected<>& outcome() const { return outcome_; }

private:
    /// A copy for a job, from the segment with this number.
    [[nodiscard]] Recording segments_from(std::uint64_t first) const;
    void keep_up();
    /// Waits for any job, and writes what has happened since it began.
    void settle();
    void rescue();
    void name_file_in_crashes();
    void begin(const Recording& recording);
    void catch_up(const Recording& recording);
    void open(const Recording& recording, std::string path, std::uint64_t first_segment);
    void write(const Recording& recording, bool last);
    void give_up(const Error& error);
    [[nodiscard]] std::uint64_t file_limit() const;
    [[nodiscard]] std::string next_in_folder() const;

    Place place_;
    Recorder& recorder_;
    std::optional<platform::CrashNote> note_;
    std::string noted_path_;
    // These are the job's, while that runs.
    std::optional<platform::GrowingFile> file_;
    RecordingWriter writer_{0};
    std::uint64_t size_ = 0;
    Expected<> outcome_;
    bool restarts_ = false;  // whether the file has ended, and the next is still to begin

    std::optional<platform::BackgroundTask> job_;
    std::thread::id thread_ = std::this_thread::get_id();
    bool stepping_ = false;  // so that a failure knows that the recording may be in mid-change
    FailureHook hook_{[this] { rescue(); }};
};

}  // namespace rondo::detail
