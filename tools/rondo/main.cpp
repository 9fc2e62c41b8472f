#include <CLI/CLI.hpp>

#include <rondo/base/text.hpp>

#include "rondo/cook_command.hpp"

int main(int argc, char** argv) {
    CLI::App app("Rondo's tools.", "rondo");
    app.set_version_flag("--version", RONDO_VERSION);
    app.require_subcommand(0, 1);

    rondo::tool::CookCommand cook;
    CLI::App* cook_words = app.add_subcommand("cook", "Turn a folder of assets into a pak");
    cook_words->add_option("DIR", cook.folder, "The folder")->required();
    cook_words->add_option("-o,--output", cook.output, "The pak to write")->required();
    cook_words->add_option("--depfile", cook.depfile, "Also list what was read, for a build system");
    cook_words->add_flag("--allow-missing", cook.allow_missing, "Take a missing folder for an empty one");
    cook_words->add_flag("-q,--quiet", cook.quiet, "Print only errors");

    try {
        app.parse(argc, app.ensure_utf8(argv));
    } catch (const CLI::Success& help_or_version) {
        return app.exit(help_or_version);
    } catch (const CLI::ParseError& error) {
        rondo::log_line("error: {}; see rondo --help", error.what());
        return 2;
    }
    if (*cook_words) return cook.run();
    rondo::log_line("error: name a command; see rondo --help");
    return 2;
}
