#include <rondo/kit/dialogue/markup.hpp>
#include <rondo/pak/pak_writer.hpp>

#include "cook/string_sheet.hpp"
#include "fuzz/story_use.hpp"
#include "yarn/compiler.hpp"
#include "yarn/parser.hpp"

using namespace rondo;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view text = text_of(std::as_bytes(std::span(data, size)));
    RONDO_ASSERT(
        detail::read_markup(detail::as_markup(std::string(text), size % 2 == 0), "pl", detail::SpeakerMark::any_colon)
            .has_value(),
        "a value has spoilt the markup of its line");
    yarn::Project project;
    yarn::parse_file(project, {"fuzz.yarn", "fuzz.yarn"}, text);
    yarn::parse_signature(project, "tell(number): number");
    const detail::Story story = yarn::compile(project);
    if (!project.errors.empty()) return 0;

    Bytes entry = detail::write_story(story);
    RONDO_ASSERT(detail::read_story(entry).has_value(), "the compiler made a story that a game cannot read");
    cook::StringSheet lines;
    for (const yarn::Spoken& line : project.lines) lines.emplace(hash_name(line.text.key), line.text.message);
    detail::PakWriter pak;
    pak.add(detail::story_kind, std::string(detail::story_name), std::move(entry));
    pak.add(detail::strings_kind, "en .yarn", cook::strings_entry(lines));
    test::play_story(*Catalog::open(*detail::Pak::open(*pak.finish(), "fuzz")));
    return 0;
}
