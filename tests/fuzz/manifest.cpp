#include "cook/manifest.hpp"

using namespace rondo;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const cook::Manifest manifest = cook::Manifest::parse(std::as_bytes(std::span(data, size)), "fuzz");
    const cook::Products file{cook::Source::under("assets", "forest/été/tree.png")};
    static_cast<void>(manifest.choices_for(file.source.file_name()));
    std::vector<Error> errors;
    std::vector<std::string> notes;
    manifest.audit(std::array{&file}, errors, notes);
    detail::PakWriter pak;
    static_cast<void>(cook::add_former_names(manifest.renames, {{{file.source.name, {detail::map_kind}}}}, pak));
    RONDO_ASSERT(pak.finish().has_value(), "a former name was added twice");
    return 0;
}
