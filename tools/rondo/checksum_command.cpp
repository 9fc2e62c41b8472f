#include "rondo/checksum_command.hpp"

#include <algorithm>

#include <rondo/base/checksum.hpp>
#include <rondo/platform/files.hpp>

#include "cook/source.hpp"
#include "project/project_files.hpp"
#include "rondo/make_rule.hpp"

namespace rondo::tool {
namespace {

// Tests, a machine's presets, and the recipes in a package that lies in the project, are no part of the game.
bool is_game_code(const std::filesystem::path& inside) {
    return *inside.begin() != "tests" && inside.filename() != "CMakePresets.json" &&
           std::find(inside.begin(), inside.end(), "licences") == inside.end();
}

// Neither a file's name counts nor its line ends, which differ between checkouts.
std::uint64_t checksum_of_texts(std::span<const std::string> paths) {
    std::set<std::uint64_t> each;
    for (const std::string& path : paths) {
        std::string text = project::text_in(cook::native_path(path));
        std::erase(text, '\r');
        each.insert(detail::checksum(bytes_of(text)));
    }
    const std::vector<std::uint64_t> all(each.begin(), each.end());
    return detail::checksum(std::as_bytes(std::span(all)));
}

Expected<> write_checksum(const ChecksumCommand& command) {
    const std::filesystem::path top = cook::native_path(command.folder);
    if (std::error_code ignored; !std::filesystem::is_directory(top, ignored))
        return fail("{}: is not a folder; name the project's", command.folder);
    const project::Sources sources = project::Sources::of(top);
    std::vector<std::string> inputs = command.files;
    for (const std::filesystem::path& file : sources.files) {
        if (is_game_code(file.lexically_relative(top))) inputs.push_back(cook::utf8_path(file));
    }
    const std::uint64_t checksum = checksum_of_texts(inputs);
    if (command.output.empty()) {
        fmt::print("{:016x}\n", checksum);
        return {};
    }

    for (const std::filesystem::path& folder : sources.folders) inputs.push_back(cook::utf8_path(folder));
    if (!command.depfile.empty()) {
        if (auto written = platform::write_file(command.depfile, bytes_of(make_rule(command.output, inputs))); !written)
            return written;
    }
    const std::string code = format_text(
        "namespace rondo::detail {{\nunsigned long long sources_checksum();\n"
        "unsigned long long sources_checksum() {{ return 0x{:016x}; }}\n}}\n",
        checksum);
    if (project::text_in(cook::native_path(command.output)) == code) return {};
    return platform::write_file(command.output, bytes_of(code));
}

}  // namespace

int ChecksumCommand::run() const {
    const Expected<> done = write_checksum(*this);
    if (!done) log_line("error: {}", done.error().message);
    return done ? 0 : 1;
}

}  // namespace rondo::tool
