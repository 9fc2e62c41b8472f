#include <algorithm>
#include <random>

#include <rondo/platform/files.hpp>

#include "cook/source.hpp"
#include "project/build.hpp"

namespace rondo::project {

using cook::utf8_path;

namespace {

// It names the folder of the player's data, which no other game may share.
std::string new_id(const std::string& title) {
    std::string id = lower_case(title);
    std::ranges::replace_if(id, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); }, '-');
    return format_text("{}-{:08x}", id.substr(0, 32), std::random_device()());
}

// A project's path has no quote, backslash or control character, so its name is safe inside a string literal.
Expected<> write_first_game(const fs::path& from, const fs::path& to, const std::string& title) {
    const auto file = platform::read_file(utf8_path(from), 1 << 20);
    if (!file) return fail(file.error());
    std::string text(text_of(*file));
    constexpr std::string_view old_title = "\"Catch\"";
    if (const std::size_t at = text.rfind(old_title); at != std::string::npos)
        text.replace(at, old_title.size(), format_text("\"{}\", .id = \"{}\"", title, new_id(title)));
    return platform::write_file(utf8_path(to), bytes_of(text));
}

// A folder that holds only a fresh repository is as good as empty.
bool is_vacant(const fs::path& folder) {
    if (!fs::is_directory(folder)) return !fs::exists(folder);
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (entry.path().filename() != ".git") return false;
    }
    return true;
}

}  // namespace

Expected<int> create(const std::string& folder) {
    const auto rondo = Installation::find();
    if (!rondo) return fail(rondo.error());
    const auto place = project_folder(folder);
    if (!place) return fail(place.error());
    if (!is_vacant(*place)) return fail("{}: is already there, and not an empty folder; choose another name", folder);

    const fs::path first_game = rondo->sources / "examples/catch";
    fs::create_directories(*place);
    fs::copy(rondo->sources / "template", *place, fs::copy_options::recursive);
    fs::copy(first_game / "assets", *place / "assets", fs::copy_options::recursive);
    // The installation may be read-only.
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(*place)) {
        if (!utf8_path(entry.path().lexically_relative(*place)).starts_with(".git/"))
            fs::permissions(entry, fs::perms::owner_write, fs::perm_options::add);
    }
    const std::string name = utf8_path(place->filename());
    if (auto written = write_first_game(first_game / "main.cpp", *place / "src/main.cpp", name); !written)
        return fail(written.error());
    log_line("{}: made; the game is src/main.cpp. In that folder, `rondo run --watch` plays it as you edit", folder);
    return 0;
}

}  // namespace rondo::project
