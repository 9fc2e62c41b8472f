#include <algorithm>
#include <ranges>

#include <rondo/platform/files.hpp>

#include "cook/source.hpp"
#include "project/build.hpp"

namespace rondo::project {

using cook::native_path;
using cook::utf8_path;

namespace {

constexpr std::string_view mark_of_a_package = "licences/Rondo.txt";

// Empty if it cannot be read.
platform::MappedFile mapped(const fs::path& file) {
    return platform::map_file(utf8_path(file), UINT64_MAX).value_or(platform::MappedFile{});
}

fs::path zip_beside(fs::path folder) { return folder += ".zip"; }

Expected<fs::path> destination(const std::string& out) {
    if (out.empty()) return fail("the package's folder has no name; give one with -o");
    fs::path folder = fs::absolute(native_path(out)).lexically_normal();
    if (!folder.has_filename()) folder = folder.parent_path();
    const bool vacant = !fs::exists(folder) || (fs::is_directory(folder) && fs::is_empty(folder));
    if (!vacant && !fs::exists(folder / mark_of_a_package))
        return fail("{}: is already there, and is not an earlier package; choose another folder", out);
    const fs::path zip = zip_beside(folder);
    // A zip lists its names at its end.
    if (fs::exists(zip) && text_of(mapped(zip).bytes).rfind(mark_of_a_package) == std::string_view::npos)
        return fail("{}: is already there, and is not an earlier package; choose another name", utf8_path(zip));
    return folder;
}

// The program takes the project's name.
Expected<> rename_program(const fs::path& stage, const fs::path& program, const fs::path& name) {
    fs::path renamed = stage / name;
    if (program.extension() == ".exe") renamed += ".exe";
    if (renamed == stage / program) return {};
    if (fs::exists(renamed))
        return fail("{}: a package has a file of that name already; rename the project's folder", utf8_path(name));
    fs::rename(stage / program, renamed);
    return {};
}

// Takes out what the last package put there, unless it has been changed since: the new one may not have it.
void remove_last(const fs::path& stages, const fs::path& out) {
    if (!fs::exists(stages)) return;
    std::vector<fs::path> folders;
    for (const fs::directory_entry& stage : fs::directory_iterator(stages)) {
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(stage)) {
            const fs::path copy = out / entry.path().lexically_relative(stage);
            if (entry.is_directory() && fs::is_directory(fs::symlink_status(copy))) folders.push_back(copy);
            if (entry.is_regular_file() && fs::is_regular_file(copy) && fs::file_size(copy) == entry.file_size() &&
                text_of(mapped(copy).bytes) == text_of(mapped(entry).bytes))
                fs::remove(copy);
        }
    }
    for (const fs::path& folder : std::views::reverse(folders)) {
        if (fs::is_empty(folder)) fs::remove(folder);
    }
    fs::remove_all(stages);
}

// What else is there, such as a read-me of the author's own, stays.
void copy_over(const fs::path& stage, const fs::path& out) {
    fs::create_directories(out);
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(stage)) {
        const fs::path to = out / entry.path().lexically_relative(stage);
        if (entry.is_directory()) {
            fs::create_directories(to);
        } else {
            fs::remove(to);  // a program that is running cannot be written over
            fs::copy_file(entry, to);
        }
    }
}

// A site's index.html must lie at the top of its zip. A game for the desktop unpacks into one folder.
Expected<> write_zip(const Build& build, const fs::path& stage, bool web, const fs::path& zip) {
    const fs::path draft = build.folder() / "package.zip";
    const fs::path top = web ? stage : stage.parent_path();
    Command names;
    for (const fs::directory_entry& entry : fs::directory_iterator(top))
        names.push_back(utf8_path(entry.path().filename()));
    std::ranges::sort(names);
    Command command{"cmake", "-E", "chdir", utf8_path(top)};
    // In any other locale, a name with an accent is not marked as UTF-8, or is refused.
    command.insert(command.end(), {"cmake", "-E", "env", "LC_ALL=C.UTF-8"});
    command.insert(command.end(), {"cmake", "-E", "tar", "cf", utf8_path(draft), "--format=zip", "--"});
    command.insert(command.end(), names.begin(), names.end());
    if (auto zipped = build.step(std::move(command), "could not be zipped"); !zipped) return zipped;
    fs::copy_file(draft, zip, fs::copy_options::overwrite_existing);
    return {};
}

}  // namespace

Expected<int> package(const Choice& choice, bool web, const std::string& out) {
    const auto build = Build::open(choice, web ? "web" : "ship");
    if (!build) return fail(build.error());
    const auto folder = destination(out);
    if (!folder) return fail(folder.error());
    const auto game = build->make_game();
    if (!game) return fail(game.error());

    const fs::path name = choice.game.empty() ? build->source().filename() : native_path(choice.game);
    const fs::path stage = build->folder() / "package" / name;
    const fs::path last = build->folder() / "package.last";
    fs::remove_all(stage.parent_path());
    Command install{"cmake",    "--install",     utf8_path(build->folder()), "--component", *game,
                    "--prefix", utf8_path(stage)};
    if (!web) install.emplace_back("--strip");
    if (auto staged = build->step(std::move(install), "could not be packaged"); !staged) return fail(staged.error());
    if (!fs::exists(stage / mark_of_a_package))
        return fail("{}: makes no package; set RONDO_SHIP in that preset",
                    utf8_path(build->source() / "CMakePresets.json"));
    if (!web) {
        const auto renamed = rename_program(stage, native_path(build->program(*game)).filename(), name);
        if (!renamed) return fail(renamed.error());
    }

    remove_last(last, *folder);
    copy_over(stage, *folder);
    const fs::path zip = zip_beside(*folder);
    if (auto zipped = write_zip(*build, stage, web, zip); !zipped) return fail(zipped.error());
    fs::rename(stage.parent_path(), last);
    log_line("{}: is ready, and so is {}", utf8_path(*folder), utf8_path(zip.filename()));
    return 0;
}

}  // namespace rondo::project
