#include <rondo/replay/user_file_format.hpp>
#include <rondo/state/convert.hpp>
#include <rondo/state/json.hpp>

namespace rondo::detail {
namespace {

std::string_view name_of_kind(SharedFor kind) { return kind == SharedFor::profile ? "profile" : "settings"; }

// The engine's own part of the settings: all but the version and the game's values.
Document own_part(const Document& file) {
    Document own{Document::Kind::record};
    for (std::size_t i = 0; i < file.keys.size(); ++i) {
        if (file.keys[i] != "shared" && file.keys[i] != "rondo_settings") own.set(file.keys[i], file.items[i]);
    }
    return own;
}

}  // namespace

Expected<Document> read_user_file(ByteView file, std::string_view path, SharedFor kind, Preferences& preferences) {
    const auto mend = [&](const Error& cause) {
        return fail("{}: {}; mend it, or move it away to start afresh", path, cause.message);
    };
    const auto document = parse_json(file);
    if (!document) return mend(document.error());

    const Document* stated = document->find(format_text("rondo_{}", name_of_kind(kind)));
    const Document* shared = document->find("shared");
    unsigned version = 0;
    if (stated == nullptr || !from_document(*stated, type_of<unsigned>(), &version, Strangers::refuse) ||
        (shared != nullptr && shared->kind != Document::Kind::record)) {
        return fail("{}: is not a Rondo {} file; move it away to start afresh", path, name_of_kind(kind));
    }
    if (version > user_file_version) {
        return fail("{}: is in format {}, and this build reads up to {}; update the game", path, version,
                    user_file_version);
    }
    if (kind == SharedFor::settings) {
        const auto read = from_document(own_part(*document), type_of<Preferences>(), &preferences, Strangers::refuse);
        if (!read) return mend(read.error());
    }
    return shared != nullptr ? *shared : Document{Document::Kind::record};
}

std::string write_user_file(SharedFor kind, const Preferences& preferences, Document shared) {
    Document file{Document::Kind::record};
    file.set(format_text("rondo_{}", name_of_kind(kind)), Document::integer(user_file_version));
    if (kind == SharedFor::settings) {
        Document own = to_document(type_of<Preferences>(), &preferences);
        for (std::size_t i = 0; i < own.keys.size(); ++i) file.set(own.keys[i], std::move(own.items[i]));
    }
    file.set("shared", std::move(shared));
    return print_json(file);
}

}  // namespace rondo::detail
