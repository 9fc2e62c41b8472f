#include "cook/references.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include <hb.h>

#include <rondo/base/parse.hpp>

namespace rondo::cook {
namespace {

using Parts = std::vector<std::string>;  // of a path, from the assets folder

constexpr std::size_t max_searched = 200'000;  // files and folders

// Appends a path's parts. A `..` takes one away, while there are any.
Parts followed(Parts parts, std::string_view path) {
    while (!path.empty()) {
        const std::string_view part = path.substr(0, path.find_first_of("/\\"));
        path.remove_prefix(std::min(part.size() + 1, path.size()));
        if (part == ".." && !parts.empty() && parts.back() != "..") {
            parts.pop_back();
        } else if (!part.empty() && part != ".") {
            parts.emplace_back(part);
        }
    }
    return parts;
}

bool is_absolute(std::string_view path) {
    return path.starts_with('/') || path.starts_with('\\') || path.starts_with("~/") || path.starts_with("file:") ||
           (path.size() > 1 && path[1] == ':');
}

// As in "file:///my%20art.png".
std::string unescaped(std::string_view address) {
    std::string path;
    for (std::size_t at = 0; at < address.size(); ++at) {
        const bool escape = address[at] == '%' && at + 2 < address.size();
        const auto byte = escape ? detail::parse_hex(address.substr(at + 1, 2)) : std::nullopt;
        path += byte ? static_cast<char>(*byte) : address[at];
        at += byte ? 2 : 0;
    }
    return path;
}

// Adds a letter in lower case, and then its accents. It knows the capitals of the Latin, Greek and Cyrillic alphabets.
void add_folded(std::u32string& result, char32_t c) {
    hb_codepoint_t base = 0;
    hb_codepoint_t accent = 0;
    if (c >= 0xC0 && hb_unicode_decompose(hb_unicode_funcs_get_default(), c, &base, &accent) != 0) {
        add_folded(result, base);
        if (accent != 0) result += static_cast<char32_t>(accent);
        return;
    }
    const auto within = [&](char32_t first, char32_t last) { return c >= first && c <= last; };
    if (within('A', 'Z') || (within(0xC0, 0xDE) && c != 0xD7) || within(0x391, 0x3A9) || within(0x410, 0x42F)) {
        c += 0x20;
    } else if (within(0x400, 0x40F)) {
        c += 0x50;
    } else if (within(0x100, 0x137) || within(0x14A, 0x177) || within(0x490, 0x4BF)) {
        c |= 1;
    } else if (within(0x139, 0x148)) {
        c += c % 2;
    }
    result += c;
}

// What is left of a name once letter case is put aside, and the two ways to write an accent.
std::u32string folded(std::string_view name) {
    std::u32string result;
    while (!name.empty()) add_folded(result, take_code_point(name));
    return result;
}

// How many parts two paths end alike in.
std::ptrdiff_t shared_tail(const Parts& a, const Parts& b) {
    return std::ranges::mismatch(a | std::views::reverse, b | std::views::reverse, {}, folded, folded).in1 - a.rbegin();
}

class Search {
public:
    Search(const std::string& root, std::vector<Dependency>& seen) : root_(root), seen_(seen) {}

    [[nodiscard]] Source source_at(const Parts& parts) const {
        std::string relative;
        for (const std::string& part : parts) relative.append(relative.empty() ? "" : "/").append(part);
        return Source::under(root_, relative);
    }

    bool is_file(const Parts& parts) {
        std::error_code ignored;
        return std::filesystem::is_regular_file(depend_on(parts), ignored);
    }

    // The files at this path when it is spelled loosely.
    std::vector<Parts> spelled_like(const Parts& wanted) {
        std::vector<Parts> found(1);
        for (const std::string& part : wanted) {
            std::vector<Parts> deeper;
            for (const Parts& folder : found) {
                for (const std::string& name : part == ".." ? Parts{part} : list(folder)) {
                    if (folded(name) == folded(part)) deeper.emplace_back(folder).push_back(name);
                }
            }
            found = std::move(deeper);
        }
        std::erase_if(found, [&](const Parts& parts) { return !is_file(parts); });
        return found;
    }

    // The files of that name anywhere under the root whose paths end most like it. Among those, one wins if that end
    // leads to it from `beside`, or else from the nearest folder above.
    std::vector<Parts> named_like(const Parts& wanted, const Parts& beside) {
        const auto rank = [&](const Parts& parts) {
            const std::ptrdiff_t tail = shared_tail(parts, wanted);
            const std::ptrdiff_t head = std::ssize(parts) - tail;
            const bool above = std::ranges::mismatch(parts, beside).in1 - parts.begin() >= head;
            return std::pair(tail, above ? head : -1);
        };
        const std::u32string name = folded(wanted.back());
        std::vector<Parts> best;
        std::vector<Parts> queue(1);
        for (std::size_t next = 0, count = 0; next < queue.size() && count < max_searched; ++next) {
            for (const std::string& entry : list(queue[next])) {
                ++count;
                if (is_clutter(entry)) continue;
                Parts parts = queue[next];
                parts.push_back(entry);
                std::error_code ignored;
                if (std::filesystem::is_directory(native_path(source_at(parts).path), ignored)) {
                    folders_.insert(folded(entry));
                    queue.push_back(std::move(parts));
                } else if (folded(entry) == name && is_file(parts)) {
                    if (!best.empty() && rank(parts) > rank(best[0])) best.clear();
                    if (best.empty() || rank(parts) == rank(best[0])) best.push_back(std::move(parts));
                }
            }
        }
        return best;
    }

    // Whether a file that `named_like` gave is the one that an absolute path means. It must be in a folder of the same
    // name, or in one that holds the file that refers to it; and where the two paths part, the absolute one must not
    // name another of the assets' folders.
    [[nodiscard]] bool is_tail_of(const Parts& file, const Parts& absolute, const Parts& beside) const {
        const std::ptrdiff_t shared = shared_tail(file, absolute);
        const bool in_reach = std::ranges::mismatch(file, beside).in1 == file.end() - 1;
        const bool elsewhere = shared < std::ssize(absolute) && folders_.contains(folded(absolute.rbegin()[shared]));
        return (shared > 1 || in_reach) && !elsewhere;
    }

private:
    std::filesystem::path depend_on(const Parts& parts) {
        std::string path = source_at(parts).path;
        if (path.empty()) path = ".";
        if (!std::ranges::contains(seen_, path, &Dependency::path)) seen_.push_back({path, Stamp::of(path)});
        return native_path(path);
    }

    Parts list(const Parts& folder) {
        Parts names;
        std::error_code error;
        for (std::filesystem::directory_iterator entry(depend_on(folder), error); !error && entry != end(entry);
             entry.increment(error)) {
            names.push_back(utf8_path(entry->path().filename()));
        }
        std::ranges::sort(names);
        return names;
    }

    const std::string& root_;
    std::vector<Dependency>& seen_;
    std::set<std::u32string> folders_;  // the names of those that `named_like` met, folded
};

}  // namespace

Expected<Found> find_reference(const std::string& root, const Source& from, std::string_view reference,
                               std::vector<Dependency>& seen) {
    const Parts beside = followed({}, from.file_name() + "/..");
    const bool absolute = is_absolute(reference);
    const Parts written = followed({}, reference.starts_with("file:") ? unescaped(reference) : reference);
    if (written.empty() || reference.contains('\0') || reference.size() > 4096) {
        return fail("{}: has a reference that is no file's name; choose the file again in its editor", from.path);
    }

    // An absolute path is never taken at its word, even where it holds: the pak would differ between machines.
    Search search(root, seen);
    std::vector<Parts> found;
    if (!absolute) {
        const Parts wanted = followed(beside, reference);
        found = search.is_file(wanted) ? std::vector<Parts>{wanted} : search.spelled_like(wanted);
    }
    if (found.empty()) {
        found = search.named_like(written, beside);
        if (found.empty()) {
            return fail("{}: refers to {}, and no file of that name is there or nearby; put it back", from.path,
                        reference);
        }
        if (!absolute || !search.is_tail_of(found[0], written, beside)) {
            return fail("{}: refers to {}, which is not {}; put it back, or if {} is meant, choose that in its editor",
                        from.path, reference, absolute ? "among the assets" : "there", search.source_at(found[0]).path);
        }
    }
    if (found.size() > 1) {
        return fail("{}: refers to {}, which may be {} or {}; choose the file again in its editor", from.path,
                    reference, search.source_at(found[0]).path, search.source_at(found[1]).path);
    }
    return Found{search.source_at(found[0]), absolute};
}

}  // namespace rondo::cook
