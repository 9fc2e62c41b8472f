#include "cook/file_watcher.hpp"

#include <deque>
#include <thread>
#include <utility>

#include <uv.h>

#include <rondo/base/checksum.hpp>
#include <rondo/base/error.hpp>

#include "cook/source.hpp"

namespace rondo::cook {
namespace {

constexpr int rest_ms = 50;
// A network drive, or a Windows one under WSL, tells of no change. Nor does a folder that cannot be watched.
constexpr int longest_wait_ms = 1000;

// The system's word of changes in some folders, from now on.
class FolderEvents {
public:
    explicit FolderEvents(const std::set<std::string>& folders) {
        const int error = uv_loop_init(&loop_);
        RONDO_ASSERT(error == 0, "files cannot be watched ({}); close other programs", uv_strerror(error));
        uv_timer_init(&loop_, &timer_);
        const auto hear = [](uv_fs_event_t* watch, const char*, int, int) { watch->loop->data = watch; };
        for (const std::string& folder : folders) {
            uv_fs_event_init(&loop_, &watches_.emplace_back());
            uv_fs_event_start(&watches_.back(), hear, folder.c_str(), 0);
        }
    }
    FolderEvents(const FolderEvents&) = delete;
    FolderEvents& operator=(const FolderEvents&) = delete;
    ~FolderEvents() {
        uv_walk(&loop_, [](uv_handle_t* handle, void*) { uv_close(handle, nullptr); }, nullptr);
        uv_run(&loop_, UV_RUN_DEFAULT);
        uv_loop_close(&loop_);
    }

    // Whether there has been one, or is one within this time.
    bool within(int milliseconds) {
        uv_update_time(&loop_);
        uv_timer_start(&timer_, [](uv_timer_t*) {}, milliseconds, milliseconds);
        uv_run(&loop_, UV_RUN_ONCE);
        return loop_.data != nullptr;
    }

private:
    uv_loop_t loop_{};  // its `data` is the last watch that heard something
    uv_timer_t timer_{};
    std::deque<uv_fs_event_t> watches_;
};

}  // namespace

void FileSnapshot::add(const std::string& path) {
    const Stamp stamp = Stamp::of(path);
    checksum += detail::checksum(std::as_bytes(std::span(&stamp, 1)), detail::checksum(bytes_of(path)));
    folders.insert(utf8_path(native_path(path).parent_path()));
}

std::optional<std::uint64_t> wait_for_change(std::uint64_t known, const std::function<FileSnapshot()>& look,
                                             const std::function<bool()>& stop) {
    for (FileSnapshot last; !stop(); std::this_thread::sleep_for(std::chrono::milliseconds(rest_ms))) {
        FolderEvents events(last.folders);  // before the look, so that nothing slips between the two
        const FileSnapshot seen = look();
        // A save may be several writes, so a change counts once two looks in a row agree.
        if (std::exchange(last, seen) != seen) continue;
        if (seen.checksum != known) return seen.checksum;
        for (int waited = 0; waited < longest_wait_ms && !stop() && !events.within(rest_ms);) waited += rest_ms;
    }
    return {};
}

}  // namespace rondo::cook
