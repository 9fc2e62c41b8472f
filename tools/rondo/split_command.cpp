#include "rondo/split_command.hpp"

#include <filesystem>

#include <rondo/app/open_assets.hpp>
#include <rondo/pak/art_format.hpp>
#include <rondo/platform/files.hpp>

#include "cook/source.hpp"

namespace rondo::tool {
namespace {

// Eight seconds, at 10 Mbit/s.
constexpr std::size_t long_first_download = 10'000'000;

Expected<> write_split(const SplitCommand& command, const detail::SplitPak& parts, bool needs_shaper) {
    const std::string head = command.folder + "/assets.pak";
    std::error_code ignored;
    if (std::filesystem::equivalent(cook::native_path(head), cook::native_path(command.pak), ignored))
        return fail("{}: would be written over; name another folder", command.pak);

    const auto path_of = [&](std::size_t group) { return format_text("{}/group-{}.pak", command.folder, group); };
    std::size_t group = 0;
    for (const Bytes& file : parts.groups) {
        if (auto written = platform::write_file(path_of(group++), file); !written) return written;
    }
    while (std::filesystem::remove(cook::native_path(path_of(group)), ignored)) ++group;  // those of an earlier pak
    // By this file a site's build knows to link the shaper.
    const std::string sign = command.folder + "/needs_shaper";
    std::filesystem::remove(cook::native_path(sign), ignored);
    if (auto written = needs_shaper ? platform::write_file(sign, {}) : Expected<>(); !written) return written;
    if (parts.head.size() > long_first_download) {
        log_line(
            "note: {}: the first frame waits for the {} MB that are in no group; give music and later levels a "
            "\"group\" in assets/rondo.json",
            command.pak, parts.head.size() / 1'000'000);
    }
    return platform::write_file(head, parts.head);
}

}  // namespace

int SplitCommand::run() const {
    const Expected<> done = detail::open_pak(pak).and_then([&](const detail::Pak& whole) {
        return whole.split().and_then([&](const detail::SplitPak& parts) {
            return write_split(*this, parts, whole.find(detail::shaper_kind, detail::shaper_name) != nullptr);
        });
    });
    if (!done) log_line("error: {}", done.error().message);
    return done ? 0 : 1;
}

}  // namespace rondo::tool
