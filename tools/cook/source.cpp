#include "cook/source.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#ifdef __linux__
#include <sys/stat.h>
#endif

#include <hb.h>

#include <rondo/base/parse.hpp>
#include <rondo/base/text.hpp>

namespace rondo::cook {

Source Source::under(std::string_view root, std::string_view relative) {
    const std::size_t dot = relative.rfind('.');
    const bool has_extension = dot != std::string_view::npos && dot > relative.rfind('/') + 1;
    const std::string_view name = has_extension ? relative.substr(0, dot) : relative;
    std::string path(root);
    if (!path.empty() && !path.ends_with('/')) path += '/';
    return {std::move(path.append(relative)), composed(name), lower_case(relative.substr(name.size()))};
}

Stamp Stamp::of(const std::string& path) {
#ifdef __linux__
    // One call where the portable way takes two; and unlike the time of the last write, this one cannot be set back.
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) return {};
    return {static_cast<std::uint64_t>(status.st_size), status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec,
            status.st_ino};
#else
    namespace time = std::chrono;
    std::error_code error;
    const std::filesystem::directory_entry entry(native_path(path), error);
    const auto written = entry.last_write_time(error);
    if (error) return {};
    const auto changed = time::system_clock::now() + (written - decltype(written)::clock::now());
    return {entry.is_regular_file(error) ? entry.file_size(error) : 0,
            time::duration_cast<time::nanoseconds>(time::round<time::seconds>(changed.time_since_epoch())).count(),
            static_cast<std::uint64_t>(written.time_since_epoch().count())};
#endif
}

std::filesystem::path native_path(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

std::string utf8_path(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::string composed(std::string_view name) {
    std::string whole;
    std::size_t last_start = 0;
    hb_codepoint_t last = 0;
    while (!name.empty()) {
        const std::string_view before = name;
        const hb_codepoint_t next = take_code_point(name);
        hb_codepoint_t joined = 0;
        if (next < 0x300 || hb_unicode_compose(hb_unicode_funcs_get_default(), last, next, &joined) == 0) {
            last_start = whole.size();
            last = next;
            whole += before.substr(0, before.size() - name.size());
            continue;
        }
        whole.resize(last_start);
        last = joined;
        detail::append_utf8(whole, joined);
    }
    return whole;
}

bool is_clutter(std::string_view file_name) {
    constexpr std::array<std::string_view, 3> names{"thumbs.db", "desktop.ini", "__macosx"};
    constexpr std::array<std::string_view, 7> endings{"~", ".bak", ".tmp", ".swp", ".orig", ".pak", ".pak.cache"};
    const std::string name = lower_case(file_name);
    return name.starts_with('.') || name.starts_with("~$") || (name.starts_with('#') && name.ends_with('#')) ||
           std::ranges::contains(names, name) ||
           std::ranges::any_of(endings, [&](std::string_view ending) { return name.ends_with(ending); });
}

}  // namespace rondo::cook
