#include <CLI/CLI.hpp>

#include <rondo/base/text.hpp>

#include "rondo/cook_command.hpp"
#include "rondo/info_command.hpp"
#include "rondo/preview_command.hpp"
#include "rondo/state_files.hpp"

namespace {

void add_choice(CLI::App& words, rondo::tool::PreviewChoice& choice) {
    words.add_option("--frame", choice.frame, "The frame of a sheet, from 0");
    words.add_option("--level", choice.level, "The level of an LDtk project");
    words.add_option("--world", choice.world, "The world that the level is in");
}

}  // namespace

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
    cook_words->add_option("-j,--jobs", cook.jobs, "How many threads to use")->check(CLI::Range(1, 256));
    cook_words->add_flag("-q,--quiet", cook.quiet, "Print only errors and notes");
    cook_words->add_flag("--watch", cook.watch, "Go on, and cook again whenever a file is saved");
    cook_words->add_flag("--until-eof", cook.until_eof, "Stop watching when standard input ends");

    rondo::tool::InfoCommand info;
    CLI::App* info_words = app.add_subcommand("info", "Print facts about an asset, a pak, a save or a recording");
    info_words->add_option("FILE", info.file, "The file")->required();
    info_words->add_flag("--json", info.json, "Print them as one JSON object");
    add_choice(*info_words, info.choice);

    rondo::tool::PreviewCommand preview;
    CLI::App* preview_words = app.add_subcommand("preview", "Cook an asset, and draw it as a game would");
    preview_words->add_option("FILE", preview.file, "A picture, a sheet, a font or a map")->required();
    preview_words->add_option("-o,--output", preview.output, "The PNG to write")->required();
    add_choice(*preview_words, preview.choice);

    rondo::tool::DiffCommand diff;
    CLI::App* diff_words = app.add_subcommand("diff", "List the fields in which two saved states differ");
    diff_words->add_option("A", diff.one, "A save, or a dump")->required();
    diff_words->add_option("B", diff.other, "Another")->required();

    try {
        app.parse(argc, app.ensure_utf8(argv));
    } catch (const CLI::Success& help_or_version) {
        return app.exit(help_or_version);
    } catch (const CLI::ParseError& error) {
        rondo::log_line("error: {}; see rondo --help", error.what());
        return 2;
    }
    if (*cook_words) return cook.run();
    if (*diff_words) return diff.run();
    if (*info_words) return info.run();
    if (*preview_words) return preview.run();
    rondo::log_line("error: name a command; see rondo --help");
    return 2;
}
