#include <rondo/link/invitation.hpp>

namespace rondo::detail::wire {
namespace {

// Crockford's base 32, which has no letter that looks like a digit.
constexpr std::string_view code_digits = "0123456789abcdefghjkmnpqrstvwxyz";
constexpr std::size_t token_digits = 26;

std::string spell(const Token& token) {
    std::string code;
    for (std::size_t bit = 0; bit < 8 * token.size(); bit += 5) {
        unsigned pair = std::to_integer<unsigned>(token[bit / 8]);
        if (bit / 8 + 1 < token.size()) pair |= std::to_integer<unsigned>(token[bit / 8 + 1]) << 8;
        code += code_digits[(pair >> bit % 8) & 31];
    }
    return code;
}

// Whatever is wrong with the code, the token that this gives is spelt otherwise.
Token read_token(std::string_view code) {
    Token token{};
    for (std::size_t bit = 0; bit < 8 * token.size() && bit / 5 < code.size(); ++bit)
        token[bit / 8] |= static_cast<std::byte>(((code_digits.find(code[bit / 5]) >> bit % 5) & 1) << bit % 8);
    return token;
}

std::string code_of(const Invitation& invitation) {
    return spell(invitation.secret) + (invitation.place.is_relay() ? "" : spell(invitation.host));
}

}  // namespace

Expected<Invitation> Invitation::parse(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text = text.substr(0, text.find_last_not_of(blanks) + 1);
    if (!text.empty()) text.remove_prefix(text.find_first_not_of(blanks));

    const auto refuse = [] { return fail("that is not a whole invitation; copy all of it from the host"); };
    const std::size_t at = text.find('@');
    if (at < token_digits || at > 2 * token_digits) return refuse();
    Expected<Place> place = Place::parse(text.substr(at + 1));
    if (!place || place->port == 0) return refuse();

    const std::string code = lower_case(text.substr(0, at));
    Invitation invitation{read_token(code), *std::move(place), read_token(code.substr(token_digits))};
    if (code_of(invitation) != code) return refuse();
    return invitation;
}

std::string Invitation::text() const { return format_text("{}@{}", code_of(*this), place.text()); }

Token fingerprint(const Key& public_key) { return shortened(keyed_hash(public_key, bytes_of("rondo host"))); }

}  // namespace rondo::detail::wire
