#include <rondo/app/user_data.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/replay/user_file_format.hpp>
#include <rondo/state/hash.hpp>
#include <rondo/state/json.hpp>

namespace rondo::detail {

Expected<> UserData::open(std::string folder) {
    if (folder.empty()) return {};
    if (!folder.ends_with('/') && !folder.ends_with('\\')) folder += '/';
    const auto read = [&](const char* name, SharedFor kind) -> Expected<Document> {
        const std::string path = folder + name;
        if (!platform::file_exists(path)) return Document{Document::Kind::record};
        return platform::read_file(path, max_json_size).and_then([&](const Bytes& file) {
            return read_user_file(file, path, kind, preferences);
        });
    };
    const auto profile = read("profile.json", SharedFor::profile);
    if (!profile) return fail(profile.error());
    const auto settings = read("settings.json", SharedFor::settings);
    if (!settings) return fail(settings.error());

    folder_ = std::move(folder);
    stored_ = std::make_shared<const StoredValues>(*profile, *settings);
    written_.settings = hash_of(preferences);
    return {};
}

void UserData::save_in_background(const SharedState& shared) {
    if (write_.busy() && !write_.done()) return;
    if (const auto last = end_write(); !last && !std::exchange(warned_, true))
        log_line("warning: {}", last.error().message);
    begin_write(shared);
}

Expected<> UserData::save(const SharedState& shared) {
    [[maybe_unused]] const auto earlier = end_write();  // if that failed, this one does all its work again
    begin_write(shared);
    return end_write();
}

void UserData::begin_write(const SharedState& shared) {
    if (folder_.empty()) return;
    writing_ = {shared.hash(SharedFor::profile),
                hash_value(type_of<Preferences>(), &preferences, shared.hash(SharedFor::settings))};
    std::map<std::string, std::string> files;
    if (writing_.profile != written_.profile) {
        files[folder_ + "profile.json"] =
            write_user_file(SharedFor::profile, preferences, shared.to_store(SharedFor::profile));
    }
    if (writing_.settings != written_.settings) {
        files[folder_ + "settings.json"] =
            write_user_file(SharedFor::settings, preferences, shared.to_store(SharedFor::settings));
    }
    if (files.empty()) return;

    write_.start([files = std::move(files)]() -> Expected<> {
        for (const auto& [path, text] : files) {
            if (text.size() > max_json_size) return fail("{}: would pass {} bytes; store less", path, max_json_size);
            if (auto written = platform::write_file(path, bytes_of(text)); !written) return written;
        }
        return {};
    });
}

Expected<> UserData::end_write() {
    if (!write_.busy()) return {};
    const auto [written, stored] = write_.take();
    Expected<> outcome = written ? stored : written;
    if (outcome) written_ = writing_;
    return outcome;
}

}  // namespace rondo::detail
