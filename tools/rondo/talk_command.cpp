#include "rondo/talk_command.hpp"

#include <algorithm>
#include <iostream>
#include <random>
#include <ranges>
#include <set>

#include <rondo/assets/catalog.hpp>
#include <rondo/base/math/rng.hpp>
#include <rondo/base/parse.hpp>
#include <rondo/kit/dialogue/dialogue_runner.hpp>
#include <rondo/kit/dialogue/script/built_ins.hpp>
#include <rondo/kit/dialogue/script/evaluator.hpp>
#include <rondo/text/string_tables.hpp>

#include "cook/csv.hpp"
#include "cook/importers.hpp"
#include "cook/link.hpp"
#include "cook/translations.hpp"
#include "rondo/asset_file.hpp"

namespace rondo::tool {
namespace {

// A story that goes round without a choice would never stop printing, since nothing here waits for the player.
constexpr int most_lines_between_choices = 10'000;

// Logs all mistakes but the last, and returns that.
Expected<Catalog> cook_story(const cook::StoryFiles& files) {
    std::vector<Error> errors = files.mistakes;
    std::vector<std::string> notes;
    std::vector<const cook::Products*> imports;
    for (const cook::Products& products : files.imports) {
        imports.push_back(&products);
        notes.insert(notes.end(), products.notes.begin(), products.notes.end());
    }
    cook::check_translations(imports, files.language, errors, notes);
    cook::Linked pak = cook::make_pak(files.imports, {.language = files.language, .notes = &notes});
    if (!pak) errors.insert(errors.end(), pak.error().begin(), pak.error().end());
    for (const std::string& note : notes) log_line("note: {}", note);
    if (errors.empty()) return detail::Pak::open(*std::move(pak), files.imports[0].source.path).and_then(Catalog::open);
    for (const Error& error : std::span(errors).first(errors.size() - 1)) log_line("error: {}", error.message);
    return fail(errors.back());
}

// The writer's own words are a column of notes, so that the table does not clash with the file when that is edited.
void print_strings(const cook::Products& products) {
    fmt::println("key,#original");
    std::set<std::string_view> printed;
    for (const cook::Products::Translation& line : products.translations) {
        if (printed.insert(line.key).second)
            fmt::println("{},{}", line.key.contains(',') ? cook::guarded_cell(line.key) : line.key,
                         cook::guarded_cell(line.text));
    }
}

class Conversation {
public:
    Conversation(const TalkCommand& command, Catalog assets, std::span<const int> choices)
        : command_(command),
          assets_(std::move(assets)),
          language_(command.language.empty() ? "" : detail::language_tag(command.language)),
          choices_(choices),
          scripted_(command.choices.has_value()),
          rng_(command.seed.value_or(scripted_ ? 0 : std::random_device()())) {
        if (scripted_ && !command.seed) runner_.saliency = Saliency::best_least_recent;
    }

    // An error with no message has been logged.
    Expected<> play() {
        if (Expected<> ready = prepare(); !ready) return ready;
        runner_.start(command_.node);
        for (int unasked = 0; unasked < most_lines_between_choices; ++unasked) {
            static_cast<void>(std::fflush(stdout));
            runner_.run(assets_, rng_, hooks_);
            if (!runner_.running()) return ending();
            print_turn();
            if (std::ranges::none_of(runner_.options(), &DialogueLine::available)) {
                runner_.advance();
                continue;
            }
            const std::optional<int> choice = scripted_ ? next_choice() : ask();
            if (!choice) return {};
            if (!is_available(*choice))
                return fail("{}: has no option {} that can be chosen there; correct --choose", command_.file, *choice);
            runner_.choose(*choice - 1);
            unasked = 0;
        }
        return fail("{}: is in an endless loop in the node {}, with {} lines and no choice; give it a way out",
                    command_.file, runner_.header(assets_, "title"), most_lines_between_choices);
    }

private:
    Expected<> prepare() {
        const auto& story = assets_.data<detail::Story>(detail::story_name);
        if (story.node(command_.node) == nullptr && !command_.node.starts_with("line:")) {
            std::string titles;
            for (const detail::StoryNode& node : story.nodes) {
                if (!node.name.empty() && titles.size() < 200) titles += ' ' + node.name;
            }
            if (titles.empty()) return fail("{}: has no nodes; write one", command_.file);
            return fail("{}: has no node '{}'; give --node one of:{}", command_.file, command_.node, titles);
        }
        if (!command_.language.empty() && !std::ranges::contains(assets_.languages(), language_)) {
            return fail("{}: has no string table in '{}' beside it; correct --language", command_.file,
                        command_.language);
        }
        for (const detail::StoryVariable& variable : story.variables) settable_.insert(variable.name);
        for (const detail::StoryExpression& call : story.expressions) {
            if (call.op == detail::StoryExpression::Op::call && detail::find_built_in(call.value.text()) == nullptr)
                settable_.insert(call.value.text());
        }
        for (const std::string& setting : command_.settings) {
            if (Expected<> done = apply(story, setting); !done) return done;
        }
        return {};
    }

    Expected<> apply(const detail::Story& story, const std::string& setting) {
        const std::string name = setting.substr(0, setting.find('='));
        if (name.empty() || name == setting) {
            return fail("--set {}: needs a name, = and a value; write it in single quotes, as '$coins=3'", setting);
        }
        if (!settable_.contains(name)) {
            std::string names;
            for (const std::string& each : settable_) {
                if (names.size() < 200) names += ' ' + each;
            }
            return fail("{}: uses no variable or function of the game's called '{}'; {}", command_.file, name,
                        names.empty() ? "remove that --set" : "give --set one of:" + names);
        }
        const DialogueValue text = setting.substr(name.size() + 1);
        if (const detail::StoryVariable* variable = story.variable(name)) {
            const DialogueValue value =
                variable->cases.empty() ? text.to(variable->initial.kind()).value_or(text) : text;
            return runner_.set(assets_, name, value) ? Expected<>() : fail(Error{});
        }
        const DialogueValue value =
            text.to(DialogueValue::Kind::number).value_or(text.to(DialogueValue::Kind::boolean).value_or(text));
        std::erase_if(hooks_, [&](const DialogueHook& hook) { return hook.name() == name; });
        hooks_.emplace_back(name,
                            [value](std::span<const DialogueValue> /*any*/) -> const DialogueValue& { return value; });
        return {};
    }

    // The runner has logged its error, with a remedy that is meant for a game.
    [[nodiscard]] Expected<> ending() const {
        if (runner_.error().empty()) return {};
        for (const std::string& name : settable_) {
            if (runner_.error().ends_with(detail::missing_function(name)))
                log_line("note: no game is running here; give the function's answer with --set {}=VALUE", name);
        }
        return fail(Error{});
    }

    void print_turn() const {
        if (const DialogueLine* line = runner_.line()) fmt::println("{}{}", scripted_ ? "line: " : "", words_of(*line));
        if (const DialogueCommand* command = runner_.command()) {
            scripted_ ? fmt::println("command: {}", command->text) : fmt::println("<<{}>>", command->text);
        }
        for (int number = 0; const DialogueLine& option : runner_.options()) {
            fmt::println("{} {}{}", scripted_ ? "option:" : format_text("  {}.", ++number), words_of(option),
                         option.available ? "" : " [disabled]");
        }
    }

    [[nodiscard]] std::string words_of(const DialogueLine& line) const {
        return line.localized(assets_, language_).text;
    }

    [[nodiscard]] bool is_available(int number) const {
        return number >= 1 && number <= std::ssize(runner_.options()) && runner_.options()[number - 1].available;
    }

    std::optional<int> next_choice() {
        return taken_ < choices_.size() ? std::optional(choices_[taken_++]) : std::nullopt;
    }

    // Nothing at the end of the input.
    [[nodiscard]] std::optional<int> ask() const {
        for (std::string answer;; fmt::println("Type the number of an option, or end the input to leave.")) {
            fmt::print("> ");
            static_cast<void>(std::fflush(stdout));
            if (!std::getline(std::cin, answer)) return {};
            std::erase_if(answer, [](char letter) { return letter == ' ' || letter == '\r'; });
            if (const std::optional<int> number = detail::parse_int(answer); number && is_available(*number))
                return number;
        }
    }

    const TalkCommand& command_;
    Catalog assets_;
    std::string language_;
    std::span<const int> choices_;
    std::size_t taken_ = 0;
    bool scripted_;
    Rng rng_;
    DialogueRunner runner_;
    DialogueHooks hooks_;
    std::set<std::string> settable_;  // the story's variables, and the game's functions that it calls
};

}  // namespace

int TalkCommand::run() const {
    std::vector<int> numbers;
    const std::string list = choices.value_or("");
    for (const auto word : std::views::split(list, ',')) {
        if (numbers.emplace_back(detail::parse_int(std::string_view(word)).value_or(0)) >= 1) continue;
        log_line("error: --choose takes the options' numbers, from 1, such as 1,3; see rondo --help");
        return 2;
    }
    if (!lower_case(file).ends_with(".yarn")) return status_of(fail("{}: is not a dialogue; name a .yarn file", file));

    const cook::StoryFiles files = cook::import_story(file);
    const Expected<> done = cook_story(files).and_then([&](Catalog&& assets) {
        if (!strings) return Conversation(*this, std::move(assets), numbers).play();
        print_strings(files.imports[0]);
        return Expected<>();
    });
    return done || !done.error().message.empty() ? status_of(done) : 1;
}

}  // namespace rondo::tool
