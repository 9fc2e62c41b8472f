#include <cstdlib>

#include <rondo/state/document/convert.hpp>
#include <rondo/state/document/json.hpp>
#include <rondo/state/reflect/reflect.hpp>

#include "cook/source.hpp"
#include "project/build.hpp"

namespace rondo::project {

using cook::native_path;
using cook::utf8_path;

namespace {

// A stack for each allocation would halve a search's speed. A game that is started by hand has them.
constexpr std::string_view sanitizer_options = "malloc_context_size=0:quarantine_size_mb=8:max_allocation_size_mb=1024";

// A game or an example of Rondo's checkout is no project of its own.
Choice as_project(Choice choice, const Installation& rondo) {
    const fs::path folder = project_folder(choice.folder).value_or(fs::path());
    const fs::path parent = folder.parent_path();
    const bool is_own = parent.filename() == "games" || parent.filename() == "examples";
    if (std::error_code missing; !is_own || !fs::equivalent(parent.parent_path(), rondo.sources, missing))
        return choice;
    return {utf8_path(rondo.sources), utf8_path(folder.filename())};
}

std::string absolute(const std::string& path) {
    const fs::path whole = fs::absolute(native_path(path)).lexically_normal();
    return utf8_path(whole.has_filename() ? whole : whole.parent_path());
}

// Before the build, which may be long.
Expected<> check_paths(const detail::hunt::HuntOptions& options) {
    std::vector<std::string> files = options.from;
    if (!options.play.empty()) files.push_back(options.play);
    for (const std::string& file : files) {
        if (!fs::is_regular_file(native_path(file)))
            return fail("{}: is not a file; name a script or a recording", file);
    }
    const fs::path out = native_path(options.output);
    if (fs::exists(out) && !fs::is_directory(out))
        return fail("{}: is not a folder; name one for the findings", options.output);
    return {};
}

}  // namespace

Expected<int> hunt(const Choice& asked, detail::hunt::HuntOptions options, const std::vector<std::string>& flags) {
    if (!options.play.empty() && fs::is_directory(native_path(options.play))) options.play += "/script.txt";
    const auto rondo = check_paths(options).and_then(Installation::find);
    if (!rondo) return fail(rondo.error());
    const Choice choice = as_project(asked, *rondo);
    const auto build = Build::open(choice, Build::For::hunting);
    const auto game = build.and_then([](const Build& opened) { return opened.make_game(); });
    if (!game) return fail(game.error());

    if (!options.output.empty()) options.output = absolute(options.output);
    options.project = utf8_path(build->source());
    options.command = {utf8_path(rondo->program), "hunt", options.project};
    if (!choice.game.empty()) options.command.insert(options.command.end(), {"--game", choice.game});
#ifndef _WIN32
    const char* own_options = std::getenv("ASAN_OPTIONS");
    setenv("ASAN_OPTIONS", format_text("{}:{}", sanitizer_options, own_options != nullptr ? own_options : "").c_str(),
           1);
#endif
    Command command{utf8_path(build->program(*game)), std::string(detail::hunt::options_flag),
                    detail::print_json(detail::to_document(detail::type_of<detail::hunt::HuntOptions>(), &options))};
    command.insert(command.end(), flags.begin(), flags.end());
    return become(rondo->with_toolchain(Needs::hunt, std::move(command)));
}

}  // namespace rondo::project
