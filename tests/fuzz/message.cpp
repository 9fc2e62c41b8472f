#include <rondo/text/message.hpp>

using namespace rondo;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view text = text_of(std::as_bytes(std::span(data, size)));
    const MessageArgument arguments[] = {{"n", size}, {"who", "she"}};
    const bool cooks = detail::fill_message({text, "ru"}, {}).has_value();
    RONDO_ASSERT(detail::fill_message({text, "ru"}, arguments).has_value() == cooks,
                 "the cooker and the game disagree on whether a message is good");
    static_cast<void>(detail::arguments_of({text, "ru"}));
    static_cast<void>(detail::language_tag(text));
    return 0;
}
