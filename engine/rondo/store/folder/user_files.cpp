#include <algorithm>

#include <rondo/state/binary/hash.hpp>
#include <rondo/state/document/json.hpp>
#include <rondo/store/folder/user_files.hpp>
#include <rondo/store/user_file_format.hpp>

namespace rondo::detail {
namespace {

template <SharedFor kind>
bool is_damaged_user_file(ByteView file) {
    return !read_user_file(file, kind);
}

}  // namespace

UserFiles::UserFiles(DataFolder folder, Preferences& preferences, std::vector<Notice>& notices)
    : folder_(std::move(folder)) {
    if (folder_.path().empty()) return;
    const Document profile = open(files_[0], notices);
    const Document settings = open(files_[1], notices);
    stored_ = std::make_shared<const StoredValues>(shared_in(profile), shared_in(settings));
    preferences = preferences_in(settings);
}

Document UserFiles::open(File& file, std::vector<Notice>& notices) {
    const std::string path = folder_.path() + file.name;
    Document blank = blank_user_file(file.kind);
    const auto contents = folder_.read(file.name, max_json_size,
                                       file.kind == SharedFor::profile ? is_damaged_user_file<SharedFor::profile>
                                                                       : is_damaged_user_file<SharedFor::settings>);
    if (!contents) {
        log_line("warning: {}", contents.error().message);
        notices.insert(notices.end(), {Notice::damaged, Notice::not_stored});
        return blank;
    }
    if (contents->notice) notices.push_back(*contents->notice);
    const auto document = contents->bytes ? read_user_file(*contents->bytes, file.kind) : blank;
    if (!document) {
        log_line("warning: {}: {}", path, document.error().message);
        std::ignore = folder_.write(file.name, bytes_of(print_json(blank)));  // or the next start tells of it again
    } else if (is_newer_user_file(*document, file.kind)) {
        log_line("warning: {}: is in a newer format than {}; update the game", path, user_file_version);
        notices.push_back(Notice::too_new);
        return blank;
    }
    if (contents->stuck) notices.push_back(Notice::not_stored);
    if (!folder_.refusal() && !contents->stuck)
        file.stored = std::make_shared<const Document>(document.value_or(blank));
    return document.value_or(blank);
}

void UserFiles::note(const SharedState& shared, const Preferences& preferences, Duration game_time,
                     std::span<const int> own) {
    for (File& file : files_) {
        if (!file.stored) continue;
        file.clock = shared.stored_time(file.kind, game_time);
        const bool settings = file.kind == SharedFor::settings;
        const std::uint64_t hash = shared.hash(file.kind) ^ (settings ? hash_of(preferences) : 0);
        if (file.noted && file.noted->hash == hash) continue;
        file.noted = std::make_shared<const Values>(hash, shared.copy_of(file.kind, own),
                                                    settings ? preferences : Preferences());
    }
}

bool UserFiles::begin_write(Duration clock_slack) {
    const auto changed = [clock_slack](const File& file) {
        const std::optional<Duration> stored = file.noted ? clock_in(*file.stored) : std::nullopt;
        return file.noted != file.written || (stored && file.clock - *stored > clock_slack);
    };
    if (job_.busy() || std::ranges::none_of(files_, changed)) return false;
    job_.start([this, changed, files = files_]() mutable {
        Expected<> outcome;
        for (File& file : files) {
            if (auto written = changed(file) ? write(file) : Expected<>(); !written) outcome = std::move(written);
        }
        return Written{std::move(files), std::move(outcome)};
    });
    return true;
}

Expected<> UserFiles::write(File& file) {
    Document document =
        updated_user_file(*file.stored, file.kind, file.noted->shared, file.noted->preferences, file.clock);
    if (encode(document) != encode(*file.stored)) {
        const std::string text = print_user_file(document);
        if (text.size() > max_json_size)
            return fail("{}{}: would pass {} bytes; store less", folder_.path(), file.name, max_json_size);
        if (document.depth() > Document::max_depth)
            return fail("{}{}: would nest deeper than {}; store less", folder_.path(), file.name, Document::max_depth);
        if (auto written = folder_.write(file.name, bytes_of(text)); !written) return written;
        file.stored = std::make_shared<const Document>(std::move(document));
    }
    file.written = file.noted;
    return {};
}

Expected<> UserFiles::end_write(bool wait) {
    if (!job_.busy() || (!wait && !job_.done())) return {};
    const auto [written, stored] = job_.take();
    if (!stored) return stored;
    for (std::size_t i = 0; i < files_.size(); ++i) {
        files_[i].stored = written.files[i].stored;
        files_[i].written = written.files[i].written;
    }
    return written.outcome;
}

}  // namespace rondo::detail
