#pragma once

#include <optional>
#include <string>

#include <rondo/platform/growing_file.hpp>
#include <rondo/platform/sdl/crash_note.hpp>
#include <rondo/replay/recording_format.hpp>

namespace rondo::detail {

/// Keeps a run's recording on the disk as it grows, so that a crash leaves a file, and says where.
class RecordingFiles {
public:
    /// Where they go.
    struct Place {
        std::string file{};        ///< That was asked for. Failing to write it is an error.
        std::string folder{};      ///< Or else for files of its own naming. Failing to write one is a warning.
        std::uint64_t budget = 0;  ///< Of the folder. Its oldest recordings are deleted to keep to it.
        bool can_split = true;     ///< Whether a long run can go on in a new file.
        std::string program{};     ///< To play a file with.
    };

    explicit RecordingFiles(Place place) : place_(std::move(place)) {}

    /// Starts a file with all that the recording has, in the place of the present one.
    void begin(const Recording& recording);
    /// Writes what is new.
    void catch_up(const Recording& recording);
    /// Ends the file.
    void end(const Recording& recording) { write(recording, true); }
    /// Any error that writing the file which was asked for has met.
    [[nodiscard]] const Expected<>& outcome() const { return outcome_; }

private:
    void open(const Recording& recording, std::string path, std::uint64_t first_segment);
    void write(const Recording& recording, bool last);
    void give_up(const Error& error);
    [[nodiscard]] std::uint64_t file_limit() const;
    [[nodiscard]] std::string next_in_folder() const;

    Place place_;
    std::optional<platform::GrowingFile> file_;
    std::optional<platform::CrashNote> note_;
    RecordingWriter writer_{0};
    std::uint64_t size_ = 0;
    Expected<> outcome_;
};

}  // namespace rondo::detail
