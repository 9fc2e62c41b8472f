#pragma once

#include <string>
#include <vector>

#include <rondo/platform/job.hpp>
#include <rondo/replay/slot_jobs.hpp>

namespace rondo::detail {

/// The slots in the player's data folder. Jobs are done in the order given, in the background.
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
    platform::Job<std::vector<SlotJob>> running_;
};

}  // namespace rondo::detail
