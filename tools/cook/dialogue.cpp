#include "cook/dialogue.hpp"

#include <rondo/state/reflect/reflect.hpp>

#include "cook/encoding.hpp"
#include "cook/string_sheet.hpp"
#include "yarn/compiler.hpp"
#include "yarn/parser.hpp"

namespace rondo::cook {
namespace {

// What the manifest may say of a `.yarn` file. The two lists hold for the whole story.
struct DialogueSettings {
    std::vector<std::string> functions;
    std::vector<std::string> commands;
    std::string encoding;
};

Bytes yarn_source(std::string_view text, const DialogueSettings& settings) {
    detail::ByteWriter entry;
    entry.put_text(text);
    for (const auto* list : {&settings.functions, &settings.commands}) {
        entry.put_varint(list->size());
        for (const std::string& item : *list) entry.put_text(item);
    }
    return entry.take();
}

void parse_yarn_source(yarn::Project& project, const Source& source, ByteView entry) {
    detail::ByteReader in(entry);
    yarn::parse_file(project, {source.path, source.file_name()}, in.get_text());
    for (auto left = in.get_varint(); left > 0 && in.ok(); --left) yarn::parse_signature(project, in.get_text());
    for (auto left = in.get_varint(); left > 0 && in.ok(); --left) project.commands.emplace_back(in.get_text());
}

Expected<> import_dialogue(Import& import) {
    const Expected<DialogueSettings> settings = import.settings<DialogueSettings>();
    if (!settings) return fail(settings.error());
    const Expected<ByteView> file = import.read(yarn::max_file_size);
    if (!file) return fail(file.error());
    const Expected<std::string> text = text_file(*file, settings->encoding);
    if (!text) return import.fail("{}", text.error().message);

    Bytes entry = yarn_source(*text, *settings);
    yarn::Project project;
    parse_yarn_source(project, import.source(), entry);
    for (Error& error : project.errors) import.report(std::move(error));
    for (std::string& note : project.notes) import.note(std::move(note));
    for (const auto& [site, line] : project.lines) {
        if (!line.shadows) import.add_translation({line.key, "", line.message, format_text("line {}: ", site.line)});
    }
    import.add(yarn_source_kind, import.source().file_name(), std::move(entry));
    import.fact("kind", "dialogue");
    import.fact("nodes", project.nodes.size());
    import.fact("lines", project.lines.size());
    return {};
}

}  // namespace

const Importer dialogue{.takes = [](std::string_view extension) { return extension == ".yarn"; },
                        .run = import_dialogue};

std::vector<Error> add_dialogue(std::span<const Cooked* const> sources, const LinkOptions& options,
                                detail::PakWriter& pak) {
    yarn::Project project;
    for (const Cooked* cooked : sources) {
        if (!dialogue.takes(cooked->about.source.extension)) continue;
        // Without a file's nodes, the others would seem full of mistakes.
        if (!cooked->about.errors.empty()) return {};
        for (const Cooked::Entry& entry : cooked->entries) {
            if (entry.kind == yarn_source_kind)
                parse_yarn_source(project, cooked->about.source, contents_of(entry.blob));
        }
    }
    if (project.files.empty()) return {};
    project.notes.clear();  // the importer has made those
    const detail::Story story = yarn::compile(project);
    if (options.notes != nullptr)
        options.notes->insert(options.notes->end(), project.notes.begin(), project.notes.end());
    if (!project.errors.empty()) return std::move(project.errors);

    StringSheet lines;
    for (const yarn::Spoken& line : project.lines) lines.emplace(hash_name(line.text.key), line.text.message);
    const std::string language = options.language.empty() ? "en" : options.language;
    pak.add(detail::strings_kind, language + " .yarn", compressed(strings_entry(lines), options.effort), "");
    pak.add(detail::story_kind, std::string(detail::story_name), compressed(write_story(story), options.effort), "");
    return {};
}

}  // namespace rondo::cook
