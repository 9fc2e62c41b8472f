#include <algorithm>
#include <filesystem>

#include <CLI/CLI.hpp>

#include <rondo/base/parse.hpp>
#include <rondo/base/text.hpp>
#include <rondo/devtools/literal_word.hpp>

#include "cook/source.hpp"
#include "project/commands.hpp"
#include "rondo/checksum_command.hpp"
#include "rondo/cook_command.hpp"
#include "rondo/icon_command.hpp"
#include "rondo/info_command.hpp"
#include "rondo/preview_command.hpp"
#include "rondo/relay_command.hpp"
#include "rondo/split_command.hpp"
#include "rondo/state_files.hpp"
#include "rondo/strings_command.hpp"
#include "rondo/talk_command.hpp"

namespace {

void add_choice(CLI::App& words, rondo::tool::PreviewChoice& choice) {
    words.add_option("--frame", choice.frame, "The frame of a sheet, from 0");
    words.add_option("--level", choice.level, "The level of an LDtk project");
    words.add_option("--world", choice.world, "The world that the level is in");
}

// The commands that work on a game's project.
class ProjectWords {
public:
    explicit ProjectWords(CLI::App& app)
        : create_(app.add_subcommand("new", "Make a project, with a first game and a test")),
          play_(app.add_subcommand("run", "Build a project's game and play it; words after -- go to the game")),
          test_(app.add_subcommand("test", "Build a project and run its tests; words after -- go to CTest")),
          hunt_(
              app.add_subcommand("hunt", "Find a game's bugs by playing it; words after -- are the game's own flags")),
          package_(app.add_subcommand("package", "Make a folder and a zip to hand to players")),
          replay_(app.add_subcommand(
              "replay", "Play a recording with the packaged build that made it; words after -- go to the game")),
          execute_(app.add_subcommand("exec", "Run the command that follows with Rondo's compiler and libraries")) {
        create_->add_option("DIR", choice_.folder, "A folder that is empty, or not yet there")->required();
        replay_->add_option("FILE", recording_, "The recording")->required();
        replay_->add_flag("--debug", debug_, "Start it in gdb, with that build's symbols and sources");
        for (CLI::App* words : {play_, test_, hunt_, package_, replay_}) {
            words->add_option("DIR", choice_.folder, "The project; the current folder unless given");
            if (words == play_ || words == hunt_ || words == package_)
                words->add_option("--game", choice_.game, "Which of its games; the first unless given");
        }
        play_->add_flag("--watch", watch_, "Rebuild whenever a source is saved, and go on from the same tick");
        play_->add_flag("--windows", windows_, "Play the build for Windows: under Wine, or from WSL on Windows itself");
        play_->add_option("--players", choice_.players, "Open this many windows, linked in one match")
            ->check(CLI::Range(2, 8))
            ->excludes("--watch");
        package_->add_flag("--web", web_, "Make a static site");
        package_->add_flag("--windows", windows_, "Make it for Windows")->excludes("--web");
        package_->add_option("-o,--output", output_, "The folder to fill; the zip goes beside it")->required();
        add_hunt_options();
    }

    /// Takes off the end of a command line what is for another program.
    void take_passed(std::vector<std::string>& words) {
        const std::string command = words.empty() ? "" : words[0];
        const bool passes = command == "run" || command == "test" || command == "hunt" || command == "replay";
        auto end = passes ? std::ranges::find(words, "--") : words.end();
        if (command == "exec" && words.size() > 1 && words[1] != "--help" && words[1] != "-h") end = words.begin() + 1;
        passed_.assign(end + (end != words.end() && *end == "--" ? 1 : 0), words.end());
        words.erase(end, words.end());
    }

    /// Runs the one that was named, and gives the exit status.
    [[nodiscard]] int run() const try {
        const bool named =
            *create_ || *play_ || *test_ || *hunt_ || *package_ || *replay_ || (*execute_ && !passed_.empty());
        const rondo::Expected<int> status = named ? dispatch() : rondo::fail("name a command; see rondo --help");
        if (!status && !status.error().message.empty()) rondo::log_line("error: {}", status.error().message);
        return status.value_or(named ? 1 : 2);
    } catch (const std::filesystem::filesystem_error& error) {
        const std::filesystem::path& path = error.path2().empty() ? error.path1() : error.path2();
        rondo::log_line("error: {}: {}; check the folder and the free space", rondo::cook::utf8_path(path),
                        error.code().message());
        return 1;
    }

private:
    void add_hunt_options() {
        rondo::detail::hunt::HuntOptions& asked = hunt_options_;
        const CLI::Validator not_empty([](const std::string& text) { return text.empty() ? "cannot be empty" : ""; },
                                       "");
        // CLI11 would take 010 for 8, and -1 for the largest number.
        const auto add_number = [&]<class Number>(const char* name, Number& number, std::uint64_t least,
                                                  std::uint64_t most, const char* meaning) {
            const auto take = [&number, name, least, most](const std::string& text) {
                const std::optional<std::uint64_t> value = rondo::detail::parse_unsigned(text);
                if (!value || *value < least || *value > most)
                    throw CLI::ValidationError(rondo::format_text(
                        "{} cannot be '{}'; give a whole number from {} to {}", name, text, least, most));
                number = static_cast<Number>(*value);
            };
            return hunt_->add_option_function<std::string>(name, take, meaning)->type_name("N");
        };
        CLI::Option* output =
            hunt_->add_option("-o,--output", asked.output, "The folder for the findings")->check(not_empty);
        add_number("--seconds", asked.seconds, 1, 10'000'000, "Search for so long; 60 unless this or --ticks is given");
        add_number("--ticks", asked.ticks, 1, UINT64_MAX, "Search for so many ticks");
        add_number("--seed", asked.seed, 0, UINT64_MAX, "For the search and the game; 0 unless given");
        add_number("--jobs", asked.jobs, 1, 256, "How many processes search; one for each core unless given");
        add_number("--memory", asked.memory, 256, 1 << 20,
                   "The MiB that they may take in all; 2048, or 512 for each job");
        hunt_->add_flag("--first", asked.first, "Stop at the first fault");
        hunt_->add_option("--reach", asked.reach, "Look for the way to a state, such as 'Level.won == true'")
            ->type_name("CONDITION")
            ->check(not_empty);
        hunt_->add_option("--from", asked.from, "Also go on from this recording or script")
            ->type_name("FILE")
            ->allow_extra_args(false);
        hunt_->add_flag("--measure", asked.measure, "Also time the same ticks with no search");
        hunt_->add_option("--play", asked.play, "Do not search: play this finding's script, with every check")
            ->type_name("FILE")
            ->check(not_empty)
            ->excludes(output);
        hunt_->callback([&asked] {
            if (asked.output.empty() && asked.play.empty()) throw CLI::RequiredError("--output");
        });
    }

    [[nodiscard]] rondo::Expected<int> dispatch() const {
        namespace project = rondo::project;
        project::Choice choice = choice_;
        choice.target = windows_ ? project::Target::windows : web_ ? project::Target::web : project::Target::native;
        if (*create_) return project::create(choice.folder);
        if (*play_) return (watch_ ? project::watch : project::play)(choice, passed_);
        if (*test_) return project::test(choice.folder, passed_);
        if (*hunt_) return project::hunt(choice, hunt_options_, passed_);
        if (*package_) return project::package(choice, output_);
        if (*replay_) return project::replay(recording_, choice.folder, debug_, passed_);
        return project::execute(passed_);
    }

    CLI::App* create_;
    CLI::App* play_;
    CLI::App* test_;
    CLI::App* hunt_;
    CLI::App* package_;
    CLI::App* replay_;
    CLI::App* execute_;
    rondo::project::Choice choice_;
    rondo::detail::hunt::HuntOptions hunt_options_;
    std::vector<std::string> passed_;
    std::string output_;
    std::string recording_;
    bool watch_ = false;
    bool debug_ = false;
    bool windows_ = false;
    bool web_ = false;
};

}  // namespace

int main(int argc, char** argv) {
    CLI::App app("Rondo's tools.", "rondo");
    app.set_version_flag("--version", RONDO_VERSION);
    app.require_subcommand(0, 1);

    ProjectWords project(app);

    rondo::tool::CookCommand cook;
    CLI::App* cook_words = app.add_subcommand("cook", "Turn a folder of assets into a pak");
    cook_words->add_option("DIR", cook.folders, "The folder, or several")->required();
    cook_words->add_option("-o,--output", cook.output, "The pak to write")->required();
    cook_words->add_option("--depfile", cook.depfile, "Also list what was read, for a build system");
    cook_words->add_flag("--allow-missing", cook.allow_missing, "Take a missing folder for an empty one");
    cook_words->add_option("-j,--jobs", cook.jobs, "How many threads to use")->check(CLI::Range(1, 256));
    cook_words->add_flag("-q,--quiet", cook.quiet, "Print only errors and notes");
    cook_words->add_flag("--watch", cook.watch, "Go on, and cook again whenever a file is saved");
    cook_words->add_flag("--until-eof", cook.until_eof, "Stop watching when standard input ends");
    cook_words->add_flag("--notify", cook.notify, "While watching, print the pak's path after each cook");

    rondo::tool::SplitCommand split;
    CLI::App* split_words =
        app.add_subcommand("split", "Give each load group of a pak its own file, as a site has them");
    split_words->add_option("PAK", split.pak, "The pak")->required();
    split_words->add_option("-o,--output", split.folder, "The folder to write them in")->required();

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

    rondo::tool::IconCommand icon;
    CLI::App* icon_words = app.add_subcommand("icon", "Make a Windows icon of a picture");
    icon_words->add_option("PICTURE", icon.picture, "A PNG, JPEG or Aseprite file")->required();
    icon_words->add_option("-o,--output", icon.output, "The .ico to write")->required();

    rondo::tool::DiffCommand diff;
    CLI::App* diff_words = app.add_subcommand("diff", "List the fields in which two saved states differ");
    diff_words->add_option("A", diff.one, "A save, or a dump")->required();
    diff_words->add_option("B", diff.other, "Another")->required();

    rondo::tool::ChecksumCommand checksum;
    CLI::App* checksum_words =
        app.add_subcommand("checksum", "Print the checksum of a project's code, which the seats of a match compare");
    checksum_words->add_option("DIR", checksum.folder, "The project")->required();
    checksum_words->add_option("FILE", checksum.files, "Sources that lie outside it");
    checksum_words->add_option("-o,--output", checksum.output, "Write it as C++ instead, for a build system");
    checksum_words->add_option("--depfile", checksum.depfile, "Also list what was read")->needs("--output");

    rondo::tool::RelayCommand relay;
    CLI::App* relay_words = app.add_subcommand("relay", "Serve rooms in which any game's players can meet");
    relay_words->add_option("--listen", relay.options.listen, "ADDRESS:PORT, for WebSockets and UDP")->required();
    relay_words->add_option("--udp", relay.options.udp, "ADDRESS:PORT, for UDP, where that is to be elsewhere");
    const auto add_limit = [&](const char* name, std::size_t& limit, const char* meaning) {
        relay_words->add_option(name, limit, meaning)->check(CLI::Range(1, 1'000'000))->capture_default_str();
    };
    add_limit("--max-rooms", relay.options.max_rooms, "The most matches");
    add_limit("--max-connections", relay.options.max_connections, "The most seats in all");
    add_limit("--max-per-address", relay.options.max_per_address, "The most seats from one address");

    rondo::tool::TalkCommand talk;
    CLI::App* talk_words = app.add_subcommand("talk", "Play a dialogue in the terminal");
    talk_words->add_option("FILE", talk.file, "A .yarn file")->required();
    talk_words->add_option("--node", talk.node, "Where to begin; Start unless given");
    talk_words->add_option_function<std::string>(
        "--choose", [&](const std::string& list) { talk.choices = list; }, "Ask nothing, and take these options: 1,3");
    talk_words->add_option("--set", talk.settings, "A variable's first value, or a function's answer: $coins=3")
        ->allow_extra_args(false);
    talk_words->add_option("--language", talk.language, "Show it in a language of the string tables");
    talk_words->add_option("--seed", talk.seed, "For its random numbers");
    talk_words->add_flag("--strings", talk.strings, "Print its lines as a table for translators");

    rondo::tool::StringsCommand strings;
    CLI::App* strings_words =
        app.add_subcommand("strings", "Report the strings that are missing or unused, or write them for translators");
    strings_words->add_option("DIR", strings.folder, "The project, or its assets; the current folder unless given");
    strings_words->add_option("-o,--output", strings.output,
                              "Write a template (.pot), a translation (.po) or a table (.csv)");
    strings_words->add_option("--language", strings.language, "Only this one, which may be new");

    argv = app.ensure_utf8(argv);
    std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
    project.take_passed(words);
    std::vector<std::string> stack(words.size());
    std::ranges::transform(words, stack.rbegin(), rondo::detail::literal_word);
    try {
        app.parse(stack);
    } catch (const CLI::Success& help_or_version) {
        return app.exit(help_or_version);
    } catch (const CLI::ParseError& error) {
        const bool misplaced =
            (app.got_subcommand("run") || app.got_subcommand("hunt") || app.got_subcommand("replay")) &&
            error.get_name() == "ExtrasError";
        rondo::log_line("error: {}; {}see rondo --help", error.what(), misplaced ? "a game's flags go after --; " : "");
        return 2;
    }
    if (*cook_words) return cook.run();
    if (*checksum_words) return checksum.run();
    if (*relay_words) return relay.run();
    if (*split_words) return split.run();
    if (*diff_words) return diff.run();
    if (*talk_words) return talk.run();
    if (*strings_words) return strings.run();
    if (*icon_words) return icon.run();
    if (*info_words) return info.run();
    if (!*preview_words) return project.run();
    rondo::project::borrow_software_gpu(words);
    return preview.run();
}
