#include <algorithm>
#include <chrono>

#include <rondo/app/desktop/recording_files.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/platform/folders.hpp>
#include <rondo/platform/process/terminal.hpp>
#include <rondo/state/binary/deferred.hpp>
#include <rondo/world/stored_game.hpp>

namespace rondo::detail {
namespace {

constexpr std::uint64_t files_in_budget = 4;
constexpr std::string_view name_pattern = "0000-00-00_000000_00.replay";

bool is_own_name(std::string_view name) {
    return std::ranges::equal(name, name_pattern,
                              [](char c, char wanted) { return wanted == '0' ? c >= '0' && c <= '9' : c == wanted; });
}

}  // namespace

Expected<> RecordingFiles::before_tick(const World& world, const InputFrame& input) {
    // The next keyframe may make the recorder forget ticks, so the file must have them by then.
    if (recorder_.next_tick_ends_segment()) settle();
    stepping_ = true;
    return recorder_.before_tick(world, input).transform([&] { keep_up(); });
}

Expected<> RecordingFiles::after_tick(const ConfirmedTick& tick) {
    stepping_ = true;
    return recorder_.after_tick(tick).transform([&] { keep_up(); });
}

// A file only grows, so a run that has gone back starts another. So does one whose jump may need a file's whole share.
void RecordingFiles::on_jump(const World& world) {
    settle();
    const bool went_back = world.ticks() < recorder_.recording().last_tick();
    const bool crowded = place_.file.empty() && file_ &&
                         measure_game(world.state()).value_or(FlatSize()).whole >=
                             std::max<std::uint64_t>(least_deferred, (file_limit() - size_) / 4);
    if (crowded) {
        job_.emplace(
            [this, rest = segments_from(writer_.segment())]() mutable { write(std::exchange(rest, {}), true); });
    } else if (went_back) {
        write(recorder_.recording(), true);
    }
    recorder_.on_jump(world);
    restarts_ = went_back || crowded;
    keep_up();
}

Expected<> RecordingFiles::finish(const World& world) {
    settle();
    return recorder_.finish(world).and_then([&] {
        write(recorder_.recording(), true);
        name_file_in_crashes();
        return outcome_;
    });
}

Recording RecordingFiles::segments_from(std::uint64_t first) const {
    const Recording& recording = recorder_.recording();
    const auto rest = std::span(recording.segments).subspan(static_cast<std::size_t>(first - recording.dropped));
    return {recording.header, {rest.begin(), rest.end()}, first};
}

void RecordingFiles::keep_up() {
    if (job_ && job_->done()) job_.reset();
    const Recording& recording = recorder_.recording();
    const std::uint64_t newest = recording.dropped + recording.segments.size() - 1;
    const bool is_new = !job_ && (restarts_ || (file_ && writer_.segment() != newest));
    const auto is_large = [](const Segment& one) { return !one.state.ready() || one.state.size() >= least_deferred; };
    if (is_new && std::ranges::any_of(recording.newest_segments(), is_large)) {
        const std::uint64_t first = !restarts_ ? writer_.segment() : place_.file.empty() ? newest : recording.dropped;
        job_.emplace([this, rest = segments_from(first)]() mutable { catch_up(std::exchange(rest, {})); });
    } else if (!job_) {
        catch_up(recording);
        name_file_in_crashes();
    }
    stepping_ = false;
}

void RecordingFiles::settle() {
    if (!job_) return;
    job_.reset();
    if (std::exchange(restarts_, false)) return begin(recorder_.recording());
    write(recorder_.recording(), false);
}

void RecordingFiles::rescue() {
    if (std::this_thread::get_id() == thread_ && !stepping_) settle();
}

void RecordingFiles::name_file_in_crashes() {
    const std::string_view path = file_ ? std::string_view(file_->path()) : "";
    if (path == noted_path_) return;
    noted_path_ = path;
    note_.reset();
    if (!file_) return;
    note_.emplace(
        format_text("the run up to here is recorded, with the player's profile and settings, and all that was "
                    "typed outside secret fields; to play it again: {} --replay {}",
                    platform::shell_word(place_.program), platform::shell_word(noted_path_)));
}

// Makes room for one more file, and names it for the time in UTC.
std::string RecordingFiles::next_in_folder() const {
    std::vector<platform::FileInFolder> files = platform::files_in(place_.folder);
    std::erase_if(files, [](const auto& file) { return !is_own_name(file.name); });
    std::uint64_t total = place_.budget / files_in_budget;
    for (const auto& file : files) total += file.size;
    for (const auto& file : files) {
        if (total > place_.budget && platform::remove_file(place_.folder + file.name)) total -= file.size;
    }

    using namespace std::chrono;
    const auto now = floor<std::chrono::seconds>(system_clock::now());
    const year_month_day date(floor<days>(now));
    const hh_mm_ss time(now - floor<days>(now));
    const std::string stamp = format_text("{:04}-{:02}-{:02}_{:02}{:02}{:02}", static_cast<int>(date.year()),
                                          static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                                          time.hours().count(), time.minutes().count(), time.seconds().count());
    int serial = 0;
    for (const auto& file : files) {
        if (file.name.starts_with(stamp)) serial = 10 * (file.name[18] - '0') + (file.name[19] - '0') + 1;
    }
    return format_text("{}{}_{:02}.replay", place_.folder, stamp, std::min(serial, 99));
}

std::uint64_t RecordingFiles::file_limit() const {
    return place_.file.empty() ? std::min(place_.budget / files_in_budget, max_recording_size) : max_recording_size;
}

void RecordingFiles::begin(const Recording& recording) {
    if (!place_.file.empty()) {
        open(recording, place_.file, recording.dropped);
    } else {
        open(recording, next_in_folder(), recording.dropped + recording.segments.size() - 1);
    }
}

void RecordingFiles::open(const Recording& recording, std::string path, std::uint64_t first_segment) {
    file_.reset();
    auto file = platform::GrowingFile::create(std::move(path));
    if (!file) return give_up(file.error());
    file_ = *std::move(file);
    writer_ = RecordingWriter(first_segment, file_limit());
    write(recording, false);
}

void RecordingFiles::catch_up(const Recording& recording) {
    if (std::exchange(restarts_, false)) return begin(recording);
    // Half of a file's share is left for the segment that begins now.
    const bool may_split = place_.file.empty() && place_.can_split && recording.segments.back().stretches.empty();
    const Blob& keyframe = recording.segments.back().state;
    const bool split =
        file_ && may_split && size_ > file_limit() / 2 && !keyframe.empty() && keyframe.size() < file_limit() / 2;
    write(recording, split);
    if (split) begin(recording);
}

void RecordingFiles::write(const Recording& recording, bool last) {
    if (!file_) return;
    const auto [offset, bytes] = writer_.catch_up(recording, last);
    size_ = offset + bytes.size();
    if (size_ > file_limit()) {
        return give_up(
            {format_text("{}: would pass its limit of {} bytes, so it ends here; {}", file_->path(), file_limit(),
                         place_.file.empty() ? "raise recording.disk_budget" : "record less")});
    }
    if (const auto written = file_->write(offset, bytes); !written) give_up(written.error());
}

void RecordingFiles::give_up(const Error& error) {
    if (place_.file.empty()) {
        log_line("warning: {}", error.message);
    } else {
        outcome_ = fail(error);
    }
    file_.reset();
}

}  // namespace rondo::detail
