#include <algorithm>

#include <rondo/app/slot_folder.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/platform/folders.hpp>
#include <rondo/replay/save_format.hpp>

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

Expected<> carry_out_in(const std::string& folder, SlotJob& job) {
    job.path = folder + slot_file_name(job.slot);
    if (job.verb == SlotJob::Verb::write) return platform::write_file(job.path, job.bytes.bytes());
    if (job.verb == SlotJob::Verb::remove) return platform::remove_file(job.path);
    if (job.verb == SlotJob::Verb::list) {
        for (const platform::FileInFolder& file : platform::files_in(folder)) {
            if (auto slot = slot_of_file(file.name)) job.slots.push_back(*std::move(slot));
        }
        std::ranges::sort(job.slots);
        return {};
    }
    job.found = platform::file_exists(job.path);
    if (!job.found) return {};
    return platform::read_file(job.path, max_save_size).transform([&](Bytes bytes) {
        job.bytes = Blob(std::move(bytes));
    });
}

}  // namespace

SlotFolder::SlotFolder(const std::string& data_folder) : folder_(data_folder.empty() ? "" : data_folder + "slots/") {}

void SlotFolder::add(std::vector<SlotJob> jobs) { std::ranges::move(jobs, std::back_inserter(waiting_)); }

std::vector<SlotJob> SlotFolder::take_done(bool wait) {
    if (folder_.empty()) return memory_.carry_out(std::exchange(waiting_, {}));
    std::vector<SlotJob> done;
    while (running_.busy() || !waiting_.empty()) {
        if (!running_.busy()) {
            running_.start([folder = folder_, jobs = std::exchange(waiting_, {})]() mutable {
                for (SlotJob& job : jobs) {
                    if (!job.error.empty()) continue;
                    if (const auto outcome = carry_out_in(folder, job); !outcome) job.error = outcome.error().message;
                }
                return std::move(jobs);
            });
        }
        if (!wait && !running_.done()) break;
        auto [jobs, stored] = running_.take();
        for (SlotJob& job : jobs) {
            const bool changes = job.verb == SlotJob::Verb::write || job.verb == SlotJob::Verb::remove;
            if (!stored && changes && job.error.empty()) job.error = stored.error().message;
            done.push_back(std::move(job));
        }
    }
    return done;
}

}  // namespace rondo::detail
