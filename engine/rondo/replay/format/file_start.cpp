#include <algorithm>

#include <rondo/pak/pak.hpp>
#include <rondo/replay/format/file_start.hpp>

namespace rondo::detail {
namespace {

std::string_view kind_of_file(std::string_view magic) {
    return magic == save_magic ? "save" : magic == recording_magic ? "recording" : magic == Pak::magic ? "pak" : "";
}

}  // namespace

Expected<> read_file_start(ByteReader& in, std::string_view magic, std::uint32_t newest, std::string_view path) {
    const std::string_view kind = kind_of_file(magic);
    const std::string_view found = text_of(in.get_bytes(std::min(magic.size(), in.remaining())));
    if (found.empty()) return fail("{}: is empty, so it is no {}; use another copy", path, kind);
    if (!magic.starts_with(found)) {
        const std::string_view other = kind_of_file(found);
        if (found.starts_with('{'))
            return fail("{}: is JSON, not a {}; a dump is only for reading, and --save-state writes a save", path,
                        kind);
        if (other.empty()) return fail("{}: is not a Rondo {}; check the path", path, kind);
        return fail("{}: is a {}, not a {}; check the path", path, other, kind);
    }
    const auto version = in.get<std::uint32_t>();
    if (!in.ok()) return fail("{}: is cut short; use another copy", path);
    if (version == 0) return fail("{}: is damaged; use another copy", path);
    if (version > newest) {
        return fail("{}: is in the newer format {}, and this build reads up to {}; update the game", path, version,
                    newest);
    }
    return {};
}

}  // namespace rondo::detail
