#include <algorithm>
#include <array>

#include <rondo/base/checksum.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/platform/folders.hpp>
#include <rondo/store/folder/data_folder.hpp>
#include <rondo/store/save_format.hpp>

namespace rondo::detail {
namespace {

// Backup 1 is a copy of the file. The others are what it held before each of the last runs that changed it.
constexpr int oldest_backup = 4;
constexpr std::size_t large_file = std::size_t{16} << 20;  // it has one earlier version, and not three
constexpr std::array<const char*, 4> data_parts{"", "slots/", "backups/", "backups/slots/"};

Expected<> put_file(const std::string& path, ByteView bytes) {
    return platform::write_file(path, bytes, platform::Readers::owner);
}

Expected<> copy_file(const std::string& from, const std::string& to) {
    return platform::read_file(from, max_save_size).and_then([&](const Bytes& bytes) { return put_file(to, bytes); });
}

// Their names from the folder on.
std::vector<std::string> data_in(const std::string& folder) {
    std::vector<std::string> names;
    for (const std::string part : data_parts) {
        for (const platform::FileInFolder& file : platform::files_in(folder + part)) {
            const bool data = !part.empty() || file.name == "profile.json" || file.name == "settings.json";
            if (data && !platform::is_draft(file.name)) names.push_back(part + file.name);
        }
    }
    return names;
}

}  // namespace

DataFolder::DataFolder(const Place& place) : path_(place.path) {
    if (path_.empty()) {
        if (place.required) refusal_ = Notice::not_stored;
        return;
    }
    if (!path_.ends_with('/') && !path_.ends_with('\\')) path_ += '/';
    if (!place.read_only) {
        platform::make_private_folder(path_, place.own);
        lock_ = platform::lock_folder(path_);
    }
    if (!lock_) {
        refusal_ = Notice::in_use;
        return;
    }
    for (const std::string part : data_parts) {
        if (!part.empty()) platform::remove_drafts(path_ + part);
    }
    for (const char* name : {"profile.json", "settings.json", "log.txt", "copying.txt", "copied.txt"})
        platform::remove_drafts(path_ + name);
    take_over(place.former);
}

// A copy, since an older build, or another game of the same title, may still use the first folder.
void DataFolder::take_over(const std::vector<std::string>& former) {
    const std::string unfinished = path_ + "copying.txt";
    const std::string finished = path_ + "copied.txt";  // or deleting the last slot would bring the old ones back
    if (former.empty() || platform::file_exists(finished)) return;
    if (!platform::file_exists(unfinished) && !data_in(path_).empty()) return;
    const auto source =
        std::ranges::find_if(former, [](const std::string& folder) { return !data_in(folder).empty(); });
    if (source == former.end()) return;

    Expected<> copied = put_file(unfinished, bytes_of(*source));
    for (const std::string& name : data_in(*source)) {
        if (copied && !platform::file_exists(path_ + name)) copied = copy_file(*source + name, path_ + name);
    }
    if (copied) copied = put_file(finished, bytes_of(*source));
    if (copied) copied = platform::remove_file(unfinished);
    if (copied) return;
    // Anything written here now would hide what has yet to be copied.
    log_line("warning: {}", copied.error().message);
    refusal_ = Notice::not_stored;
    path_ = *source;
}

std::string DataFolder::backup(const std::string& name, int age) const {
    return format_text("{}backups/{}.{}", path_, name, age);
}

Expected<> DataFolder::writable(const std::string& name) const {
    if (refusal_ == Notice::in_use)
        return fail("{}{}: is in use by another window of this game; close that", path_, name);
    if (refusal_) return fail("{}: has no folder to be stored in; name one with --data-dir", name);
    return {};
}

Expected<DataFolder::Contents> DataFolder::read(const std::string& name, std::uint64_t max_size,
                                                bool (*damaged)(ByteView)) {
    const std::string path = path_ + name;
    if (path_.empty() || !platform::file_exists(path)) return Contents();
    auto bytes = platform::read_file(path, max_size);
    if (!bytes) {
        std::optional<Bytes> copy = good_backup(name, max_size, damaged);
        if (!copy) return fail(bytes.error());
        log_line("warning: {}", bytes.error().message);
        return Contents{std::move(copy), Notice::restored, true};
    }
    if (!damaged(*bytes)) return Contents{*std::move(bytes)};

    const bool kept = set_aside(name, *bytes, "damaged").has_value();
    log_line("warning: {}: is damaged{}", path, kept ? ", and has been set aside in backups/" : "");
    if (std::optional<Bytes> copy = good_backup(name, max_size, damaged)) {
        if (kept) std::ignore = put_file(path, *copy);  // or else the next start does all this again
        return Contents{std::move(copy), Notice::restored};
    }
    if (kept) written_.insert(name);  // it is no version to keep
    return Contents{*std::move(bytes), Notice::damaged};
}

std::optional<Bytes> DataFolder::good_backup(const std::string& name, std::uint64_t max_size,
                                             bool (*damaged)(ByteView)) const {
    for (int age = 1; age <= oldest_backup; ++age) {
        if (auto copy = platform::read_file(backup(name, age), max_size); copy && !damaged(*copy))
            return *std::move(copy);
    }
    return {};
}

Expected<> DataFolder::keep_version(const std::string& name) {
    const std::string present = platform::file_exists(path_ + name) ? path_ + name : backup(name, 1);
    if (!platform::file_exists(present)) return {};
    const auto bytes = platform::read_file(present, max_save_size);
    if (!bytes) return fail(bytes.error());
    for (int age = oldest_backup; bytes->size() < large_file && age > 2; --age) {
        if (platform::file_exists(backup(name, age - 1)))
            std::ignore = copy_file(backup(name, age - 1), backup(name, age));
    }
    std::ignore = put_file(backup(name, 2), *bytes);
    return {};
}

// On a disk that is nearly full, the file itself matters more than its backups.
Expected<> DataFolder::write(const std::string& name, ByteView bytes) {
    if (auto allowed = writable(name); !allowed) return allowed;
    if (!written_.contains(name)) {
        if (auto kept = keep_version(name); !kept) return kept;
        written_.insert(name);
    }
    Expected<> written = put_file(path_ + name, bytes);
    if (written) std::ignore = put_file(backup(name, 1), bytes);
    return written;
}

Expected<> DataFolder::remove(const std::string& name) {
    Expected<> removed = writable(name).and_then([&] { return platform::remove_file(path_ + name); });
    for (int age = 1; removed && age <= oldest_backup; ++age) std::ignore = platform::remove_file(backup(name, age));
    return removed;
}

Expected<> DataFolder::set_aside(const std::string& name, ByteView bytes, std::string_view reason) {
    const std::string path = format_text("{}backups/{}.{}-{:016x}", path_, name, reason, checksum(bytes));
    return writable(name).and_then([&] { return platform::file_exists(path) ? Expected<>() : put_file(path, bytes); });
}

}  // namespace rondo::detail
