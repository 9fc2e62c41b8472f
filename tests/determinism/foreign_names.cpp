#include "determinism/foreign_names.hpp"

#include <rondo/platform/files.hpp>
#include <rondo/platform/folders.hpp>
#include <rondo/platform/growing_file.hpp>

namespace test {

using namespace rondo;

namespace {

// Line ends and Ctrl-Z, which Windows changes in a file that is opened as text.
constexpr std::string_view contents = "Zoë\r\n\n\x1a日本\n";

Expected<> holds_contents(const std::string& path) {
    return platform::map_file(path, contents.size()).and_then([&](const platform::MappedFile& file) -> Expected<> {
        if (text_of(file.bytes) != contents) return fail("{}: does not hold what was written", path);
        return {};
    });
}

}  // namespace

Expected<> try_foreign_names(const std::string& folder) {
    const std::string place = folder + "/Zoë/игра/日本/";
    const std::string save = place + "сейв.save";
    const std::string replay = place + "録画.replay";
    const auto grow = [](platform::GrowingFile file) { return file.write(0, bytes_of(contents)); };
    auto done = platform::write_file(save, bytes_of("an older save"))
                    .and_then([&] { return platform::write_file(save, bytes_of(contents)); })
                    .and_then([&] { return platform::GrowingFile::create(replay).and_then(grow); })
                    .and_then([&] { return holds_contents(save); })
                    .and_then([&] { return holds_contents(replay); });
    if (!done) return done;

    std::string names;
    for (const platform::FileInFolder& file : platform::files_in(place)) names += format_text("{} ", file.name);
    if (names != "сейв.save 録画.replay ") return fail("{}: is listed as: {}", place, names);
    if (!platform::same_file(save, place + "./сейв.save") || platform::same_file(save, replay))
        return fail("{}: is not told from another file", save);

    done = platform::remove_file(replay);
    if (done && platform::file_exists(replay)) return fail("{}: is still there after it was deleted", replay);
    return done;
}

}  // namespace test
