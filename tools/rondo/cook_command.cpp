#include "rondo/cook_command.hpp"

#include <rondo/platform/files.hpp>

#include "cook/importers.hpp"
#include "cook/link.hpp"
#include "cook/scan.hpp"

namespace rondo::tool {
namespace {

// A rule in Make's syntax, which CMake and Ninja read.
std::string make_rule(const std::string& target, const cook::Listing& listing) {
    std::string rule;
    const auto add = [&](std::string_view path) {
        // The syntax has no way to write some names. For such a file, name one that is never there: it cooks each time.
        const bool writable = path.find_first_of("\\\n\r\t\"'*?<>|^`;&") == std::string_view::npos;
        for (const char c : writable ? path : "always-cook") {
            if (c == ' ' || c == '#') rule += '\\';
            rule.append(c == '$' ? 2 : 1, c);
        }
    };
    add(target);
    rule += ':';
    for (const std::string& folder : listing.folders) rule += ' ', add(folder);
    for (const cook::Source& source : listing.sources) rule += ' ', add(source.path);
    return rule + '\n';
}

int report(std::span<const Error> errors) {
    for (const Error& error : errors) log_line("error: {}", error.message);
    return 1;
}

}  // namespace

int CookCommand::run() const {
    cook::Listing listing =
        allow_missing && !platform::file_exists(folder) ? cook::Listing{.folders = {folder}} : cook::scan(folder);
    std::vector<cook::Products> imports;
    for (const cook::Source& source : listing.sources) {
        imports.push_back(cook::import_with(cook::all_importers(), source, {.root = folder}));
        for (const std::string& note : imports.back().notes) log_line("note: {}", note);
    }
    const auto pak = cook::make_pak(imports);
    if (!pak) listing.errors.insert(listing.errors.end(), pak.error().begin(), pak.error().end());
    if (!listing.errors.empty()) return report(listing.errors);

    Expected<> written =
        depfile.empty() ? Expected<>() : platform::write_file(depfile, bytes_of(make_rule(output, listing)));
    if (written) written = platform::write_file(output, *pak);
    if (!written) return report({&written.error(), 1});
    if (!quiet) log_line("{}: {} files in {} bytes", output, listing.sources.size(), pak->size());
    return 0;
}

}  // namespace rondo::tool
