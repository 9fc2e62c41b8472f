#include <algorithm>

#include <rondo/base/containers/compact_sort.hpp>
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

bool changes_slot(const SlotJob& job) { return job.verb == SlotJob::Verb::write || job.verb == SlotJob::Verb::remove; }

}  // namespace

Expected<> SlotFolder::carry_out(SlotJob& job, std::vector<Notice>& notices) {
    const std::string name = "slots/" + slot_file_name(job.slot);
    job.path = folder_.path() + name;
    if (job.verb == SlotJob::Verb::write) return folder_.write(name, std::exchange(job.bytes, {}).bytes());
    if (job.verb == SlotJob::Verb::remove) return folder_.remove(name);
    if (job.verb == SlotJob::Verb::set_aside) return folder_.set_aside(name, job.bytes.bytes(), "unread");
    if (job.verb == SlotJob::Verb::list) {
        if (folder_.path().empty()) return {};
        for (const platform::FileInFolder& file : platform::files_in(folder_.path() + "slots/")) {
            if (auto slot = slot_of_file(file.name)) job.slots.push_back(*std::move(slot));
        }
        compact_sort(job.slots);
        return {};
    }
    auto contents = folder_.read(name, max_save_size, is_damaged_slot);
    job.found = !contents || contents->bytes;
    if (!contents) return fail(contents.error());
    if (contents->bytes) job.bytes = Blob(*std::move(contents->bytes));
    if (contents->notice) notices.push_back(*contents->notice);
    return {};
}

void SlotFolder::add(std::vector<SlotJob> jobs) { std::ranges::move(jobs, std::back_inserter(waiting_)); }

bool SlotFolder::packed(bool wait) {
    for (const SlotJob& job : waiting_) {
        if (!job.bytes.ready() && !packer_) packer_.emplace([file = job.bytes] { return file.advance(); });
        if (!packer_) continue;
        if (!wait && !packer_->done()) return false;
        packer_->finish();
        packer_.reset();
        if (!job.bytes.ready()) return packed(wait);
    }
    return true;
}

std::vector<SlotJob> SlotFolder::take_done(bool wait, std::vector<Notice>& notices) {
    if (folder_.in_memory())
        return packed(wait) ? memory_.carry_out(std::exchange(waiting_, {})) : std::vector<SlotJob>();
    std::vector<SlotJob> done;
    while (running_.busy() || !waiting_.empty()) {
        if (!running_.busy()) {
            if (!packed(wait)) break;
            running_.start([this, batch = Done{std::exchange(waiting_, {})}]() mutable {
                for (SlotJob& job : batch.jobs) {
                    if (!job.can_be_done()) continue;
                    if (const auto outcome = carry_out(job, batch.notices); !outcome)
                        job.error = outcome.error().message;
                }
                return std::move(batch);
            });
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
