#pragma once

#include <rondo/base/error.hpp>
#include <rondo/kit/dialogue/dialogue_line.hpp>
#include <rondo/text/message.hpp>

namespace rondo::detail {

/// What ends the speaker's name in a line that has no `[character]`.
enum class SpeakerMark : std::uint8_t {
    none,
    colon,
    any_colon,  ///< The full-width one of Chinese and Japanese too.
};

/// Takes Yarn's markup out of a line, and puts in what `select`, `plural` and `ordinal` choose for the language. A
/// backslash makes the next character plain. The error gives the cause and the remedy.
[[nodiscard]] Expected<DialogueText> read_markup(std::string_view line, std::string_view language, SpeakerMark mark);

/// Whether a line of a string table has sound markup, with a 0 for each of its arguments.
[[nodiscard]] Expected<> check_line(const Message& line);

/// A value as it goes into a line that runs this way. It is made plain, so that the name "[AFK] Ada: B" stays whole.
[[nodiscard]] std::string as_markup(const DialogueValue& value, bool right_to_left);

/// The opening mark of rich text that a range stands for; empty if it is for none. The error says what is wrong with
/// it.
[[nodiscard]] Expected<std::string> opening_mark(const MarkupRange& range);

}  // namespace rondo::detail
