#pragma once

#include <string>
#include <vector>

#include <rondo/platform/job.hpp>
#include <rondo/store/folder/data_folder.hpp>
#include <rondo/store/slot_jobs.hpp>

namespace rondo::detail {

/// The slots in the player's data folder. Jobs are done in the order given, in the background.
class SlotFolder {
public:
    explicit SlotFolder(DataFolder folder) : folder_(std::move(folder)) {}

    void add(std::vector<SlotJob> jobs);
    /// The jobs that have been done since the last call. With `wait`, that is all of them.
    [[nodiscard]] std::vector<SlotJob> take_done(bool wait, std::vector<Notice>& notices);

private:
    struct Done {
        std::vector<SlotJob> jobs;
        std::vector<Notice> notices{};
    };

    /// Works at the files of the waiting jobs, and says whether all are ready.
    [[nodiscard]] bool packed(bool wait);
    [[nodiscard]] Expected<> carry_out(SlotJob& job, std::vector<Notice>& notices);

    DataFolder folder_;  // the job's, while that runs
    MemorySlots memory_;
    std::vector<SlotJob> waiting_;
    std::optional<platform::SteppedTask> packer_;
    platform::Job<Done> running_;
};

}  // namespace rondo::detail
