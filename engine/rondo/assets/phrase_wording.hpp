#pragma once

#include <rondo/assets/catalog.hpp>
#include <rondo/assets/phrase.hpp>
#include <rondo/text/message.hpp>

namespace rondo::detail {

struct TextLayout;

/// Puts phrases into the words of one language. It borrows what it is given.
class PhraseWording {
public:
    /// With `for_marks` the words are for `read_marks`, and what is plain in them is set apart.
    PhraseWording(const Catalog& assets, std::string_view language, bool for_marks)
        : assets_(assets), language_(language), for_marks_(for_marks) {}

    [[nodiscard]] std::string text_of(const Phrase& words);
    /// A missing key is logged once, and stands for itself.
    [[nodiscard]] std::string text_of(HashedName key, std::span<const MessageArgument> arguments);
    /// The language in which the outermost message was found, if there has been one from a table.
    [[nodiscard]] std::string_view found_in() const { return found_in_; }

    /// Appends bytes that tell a phrase from every other.
    static void append_key(std::string& key, const Phrase& words);

private:
    [[nodiscard]] std::string fill(const Message& message, HashedName key,
                                   std::span<const MessageArgument> arguments) const;
    [[nodiscard]] std::string plain(std::string_view text) const;

    const Catalog& assets_;
    std::string_view language_;
    bool for_marks_;
    std::string_view found_in_;
};

/// Sets a phrase with its marks. A mistake in those is logged once. The result may borrow the phrase.
[[nodiscard]] TextLayout lay_out(const Catalog& assets, const Phrase& words, std::string_view language,
                                 const TextOptions& options, bool with_letters = false);

}  // namespace rondo::detail
