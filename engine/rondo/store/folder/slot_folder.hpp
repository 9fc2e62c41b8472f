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

    /// A large file that waits to be packed gives way to a newer one for its slot, and its job shares that one's
    /// outcome.
    void add(std::vector<SlotJob> jobs);
    /// The jobs that have been done since the last call. With `wait`, that is all of them.
    [[nodiscard]] std::vector<SlotJob> take_done(bool wait, std::vector<Notice>& notices);

private:
    struct Done {
        std::vector<SlotJob> jobs;
        std::vector<Notice> notices{};
    };

    /// Works at the files of the next batch of jobs, and gives it once all are ready.
    [[nodiscard]] std::vector<SlotJob> take_packed(bool wait);
    [[nodiscard]] Done carry_out(std::vector<SlotJob> jobs);
    [[nodiscard]] Expected<> carry_out(SlotJob& job, std::vector<Notice>& notices);

    DataFolder folder_;  // the job's, while that runs
    MemorySlots memory_;
    std::vector<SlotJob> packing_;  // no later job can hold these back
    std::vector<SlotJob> waiting_;
    std::optional<platform::SteppedTask> packer_;
    platform::Job<Done> running_;
};

}  // namespace rondo::detail
