#include "cook/po_file.hpp"
#include "cook/pseudo_language.hpp"

using namespace rondo;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const ByteView bytes = std::as_bytes(std::span(data, size));
    std::ignore = cook::po_charset(bytes);
    const auto quoted = cook::parse_po("msgid \"a\"\nmsgstr " + cook::po_string(text_of(bytes)));
    RONDO_ASSERT(quoted && quoted->entries.at(0).texts.at(0) == text_of(bytes),
                 "a text did not come back from its quotes");

    const Expected<cook::PoFile> file = cook::parse_po(text_of(bytes));
    if (!file) return 0;
    const cook::PoMessages messages(*file, "ru");
    std::ignore = cook::tag_of_locale(file->header("Language"));
    for (const cook::PoEntry& entry : file->entries) {
        std::ignore = cook::pseudo_message(messages.translation(entry).value_or("") + messages.draft(entry));
        std::ignore = cook::PoMessages::original(entry);
    }
    return 0;
}
