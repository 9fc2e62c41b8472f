#include <rondo/app/user_data.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/state/convert.hpp>
#include <rondo/state/hash.hpp>
#include <rondo/state/json.hpp>

namespace rondo::detail {
namespace {

// `kind` is "profile" or "settings": the file's name, and with "rondo_" the key of its version.
Expected<Document> read_stored(const std::string& folder, std::string_view kind) {
    const std::string path = format_text("{}{}.json", folder, kind);
    if (!platform::file_exists(path)) return Document{Document::Kind::record};
    const auto file = platform::read_file(path, max_json_size);
    if (!file) return fail(file.error());
    auto document = parse_json(*file);
    if (!document) return fail("{}: {}; mend it, or move it away to start afresh", path, document.error().message);

    const Document* stated = document->find(format_text("rondo_{}", kind));
    const Document* shared = document->find("shared");
    unsigned version = 0;
    if (stated == nullptr || !from_document(*stated, type_of<unsigned>(), &version, Strangers::refuse) ||
        (shared != nullptr && shared->kind != Document::Kind::record)) {
        return fail("{}: is not a Rondo {} file; move it away to start afresh", path, kind);
    }
    if (version > UserData::version) {
        return fail("{}: is in format {}, and this build reads up to {}; update the game", path, version,
                    UserData::version);
    }
    return document;
}

// The engine's own part of a file: all but the version and the game's values.
Document own_part(const Document& file) {
    Document own{Document::Kind::record};
    for (std::size_t i = 0; i < file.keys.size(); ++i) {
        if (file.keys[i] != "shared" && file.keys[i] != "rondo_settings") own.set(file.keys[i], file.items[i]);
    }
    return own;
}

Document shared_in(const Document& file) {
    const Document* shared = file.find("shared");
    return shared != nullptr ? *shared : Document{Document::Kind::record};
}

std::string stored_text(std::string_view kind, Document fields, Document shared) {
    Document file{Document::Kind::record};
    file.set(format_text("rondo_{}", kind), Document::integer(UserData::version));
    for (std::size_t i = 0; i < fields.keys.size(); ++i) file.set(fields.keys[i], std::move(fields.items[i]));
    file.set("shared", std::move(shared));
    return print_json(file);
}

}  // namespace

Expected<> UserData::open(std::string folder) {
    if (folder.empty()) return {};
    if (!folder.ends_with('/') && !folder.ends_with('\\')) folder += '/';
    const auto profile = read_stored(folder, "profile");
    if (!profile) return fail(profile.error());
    const auto settings = read_stored(folder, "settings");
    if (!settings) return fail(settings.error());
    if (const auto read = from_document(own_part(*settings), type_of<Preferences>(), &preferences, Strangers::refuse);
        !read) {
        return fail("{}settings.json: {}; mend it, or move it away to start afresh", folder, read.error().message);
    }

    folder_ = std::move(folder);
    stored_ = std::make_shared<const StoredValues>(shared_in(*profile), shared_in(*settings));
    written_.settings = hash_of(preferences);
    return {};
}

void UserData::save_in_background(const SharedState& shared) {
    if (write_.valid() && write_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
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
        files[folder_ + "profile.json"] = stored_text("profile", {}, shared.to_store(SharedFor::profile));
    }
    if (writing_.settings != written_.settings) {
        files[folder_ + "settings.json"] = stored_text("settings", to_document(type_of<Preferences>(), &preferences),
                                                       shared.to_store(SharedFor::settings));
    }
    if (files.empty()) return;

    write_ = std::async(std::launch::async, [files = std::move(files)]() -> Expected<> {
        for (const auto& [path, text] : files) {
            if (text.size() > max_json_size) return fail("{}: would pass {} bytes; store less", path, max_json_size);
            if (auto written = platform::write_file(path, bytes_of(text)); !written) return written;
        }
        return {};
    });
}

Expected<> UserData::end_write() {
    if (!write_.valid()) return {};
    Expected<> outcome = write_.get();
    if (outcome) written_ = writing_;
    return outcome;
}

}  // namespace rondo::detail
