#include <algorithm>
#include <map>
#include <ranges>

#include <rondo/base/containers/compact_sort.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/platform/folders.hpp>
#include <rondo/store/folder/slot_folder.hpp>
#include <rondo/store/save_format.hpp>

namespace rondo::detail {
namespace {

constexpr std::string_view slot_suffix = ".slot";

// Windows takes these for devices, whatever follows the dot.
bool is_device_name(std::string_view name) {
    if (name.size() == 4 && name[3] >= '0' && name[3] <= '9') return name.starts_with("com") || name.starts_with("lpt");
    return name == "con" || name == "prn" || name == "aux" || name == "nul";
}

// A player may have typed the name. Capitals are escaped too, since some file systems cannot tell them apart.
std::string slot_file_name(std::string_view slot) {
    std::string name;
    for (const char c : slot) {
        const bool plain = (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
        name += plain && !(name.empty() && is_device_name(slot))
                    ? std::string(1, c)
                    : format_text("%{:02x}", static_cast<unsigned char>(c));
    }
    return name.append(slot_suffix);
}

std::optional<std::string> slot_of_file(std::string_view file) {
    std::string slot;
    for (std::size_t at = 0; at + slot_suffix.size() < file.size(); ++at) {
        const auto escaped = file[at] == '%' ? Blob::from_hex(file.substr(at + 1, 2)) : std::nullopt;
        slot += escaped ? text_of(escaped->bytes()) : file.substr(at, 1);
        if (escaped) at += 2;
    }
    return !slot.empty() && slot_file_name(slot) == file ? std::optional(slot) : std::nullopt;
}

// Mapped, so that the game in the file stays on the disk.
SlotSummary summary_at(const std::string& path) {
    const auto file = platform::map_file(path, max_save_size);
    return file ? summary_in(file->bytes) : SlotSummary();
}

bool changes_slot(const SlotJob& job) { return job.verb == SlotJob::Verb::write || job.verb == SlotJob::Verb::remove; }

bool is_same_write(const SlotJob& a, const SlotJob& b) {
    return a.verb == SlotJob::Verb::write && b.verb == a.verb && a.bytes.bytes().data() == b.bytes.bytes().data();
}

// Gives a write's bytes to those before it, for the same slot, that have yet to be packed.
void supersede(std::vector<SlotJob>& waiting, const SlotJob& write) {
    for (SlotJob& older : std::views::reverse(waiting)) {
        if (older.slot != write.slot || !older.error.empty()) continue;
        if (older.verb != SlotJob::Verb::write || older.bytes.ready()) break;
        older.bytes = write.bytes;
    }
}

}  // namespace

Expected<> SlotFolder::carry_out(SlotJob& job, std::vector<Notice>& notices) {
    const std::string name = "slots/" + slot_file_name(job.slot);
    job.path = folder_.path() + name;
    if (job.verb == SlotJob::Verb::write) return folder_.write(name, job.bytes.bytes());
    if (job.verb == SlotJob::Verb::remove) return folder_.remove(name);
    if (job.verb == SlotJob::Verb::set_aside) return folder_.set_aside(name, job.bytes.bytes(), "unread");
    if (job.verb == SlotJob::Verb::list) {
        if (folder_.path().empty()) return {};
        for (const platform::FileInFolder& file : platform::files_in(folder_.path() + "slots/")) {
            if (auto slot = slot_of_file(file.name))
                job.slots.push_back(summary_at(folder_.path() + "slots/" + file.name).info(*std::move(slot)));
        }
        compact_sort(job.slots, [](const SlotInfo& a, const SlotInfo& b) { return a.name < b.name; });
        return {};
    }
    if (job.verb == SlotJob::Verb::read_thumbnail) {
        if (!folder_.path().empty()) job.thumbnail = summary_at(job.path).thumbnail;
        return {};
    }
    auto contents = folder_.read(name, max_save_size, is_damaged_slot);
    job.found = !contents || contents->bytes;
    if (!contents) return fail(contents.error());
    if (contents->bytes) job.bytes = Blob(*std::move(contents->bytes));
    if (contents->notice) notices.push_back(*contents->notice);
    return {};
}

SlotFolder::Done SlotFolder::carry_out(std::vector<SlotJob> jobs) {
    Done batch{std::move(jobs)};
    std::map<std::string_view, const SlotJob*> last_of_slot;
    for (SlotJob& job : batch.jobs) {
        if (!job.can_be_done()) continue;
        const SlotJob* last = std::exchange(last_of_slot[job.slot], &job);
        if (last != nullptr && is_same_write(*last, job)) {
            job.error = last->error;
        } else if (const auto outcome = carry_out(job, batch.notices); !outcome) {
            job.error = outcome.error().message;
        }
    }
    // Large files are freed here, and not by the game's thread.
    for (SlotJob& job : batch.jobs) {
        if (job.verb == SlotJob::Verb::write) job.bytes = {};
    }
    return batch;
}

void SlotFolder::add(std::vector<SlotJob> jobs) {
    for (SlotJob& job : jobs) {
        if (job.verb == SlotJob::Verb::write && job.error.empty()) supersede(waiting_, job);
        waiting_.push_back(std::move(job));
    }
}

std::vector<SlotJob> SlotFolder::take_packed(bool wait) {
    if (packing_.empty()) packing_.swap(waiting_);
    for (const SlotJob& job : packing_) {
        while (packer_ || !job.bytes.ready()) {
            if (!packer_) packer_.emplace([file = job.bytes] { return file.advance(); });
            if (!wait && !packer_->done()) return {};
            packer_->finish();
            packer_.reset();
        }
    }
    return std::exchange(packing_, {});
}

std::vector<SlotJob> SlotFolder::take_done(bool wait, std::vector<Notice>& notices) {
    std::vector<SlotJob> done;
    while (true) {
        if (!running_.busy()) {
            std::vector<SlotJob> jobs = take_packed(wait);
            if (jobs.empty()) break;
            if (folder_.in_memory()) {
                for (SlotJob& job : memory_.carry_out(std::move(jobs))) done.push_back(std::move(job));
                continue;
            }
            running_.start([this, jobs = std::move(jobs)]() mutable { return carry_out(std::move(jobs)); });
        }
        if (!wait && !running_.done()) break;
        auto [batch, stored] = running_.take();
        notices.insert(notices.end(), batch.notices.begin(), batch.notices.end());
        for (SlotJob& job : batch.jobs) {
            if (!stored && changes_slot(job) && job.error.empty()) job.error = stored.error().message;
            if (job.verb == SlotJob::Verb::write && !job.error.empty())
                notices.push_back(folder_.refusal().value_or(Notice::not_stored));
            done.push_back(std::move(job));
        }
    }
    return done;
}

}  // namespace rondo::detail
