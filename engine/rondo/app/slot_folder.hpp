#pragma once

#include <future>
#include <string>
#include <vector>

#include <rondo/replay/slot_jobs.hpp>

namespace rondo::detail {

/// The slots in the player's data folder. Jobs are done in the order given, on another thread.
class SlotFolder {
public:
    /// With an empty path the slots are in memory.
    explicit SlotFolder(const std::string& data_folder);

    void add(std::vector<SlotJob> jobs);
    /// The jobs that have been done since the last call. With `wait`, that is all of them.
    [[nodiscard]] std::vector<SlotJob> take_done(bool wait);

private:
    std::string folder_;
    MemorySlots memory_;
    std::vector<SlotJob> waiting_;
    std::future<std::vector<SlotJob>> running_;
};

}  // namespace rondo::detail
