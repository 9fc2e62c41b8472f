#include <algorithm>
#include <bit>
#include <charconv>
#include <ranges>

#include <rondo/base/text.hpp>
#include <rondo/state/reflect/enumerators.hpp>

namespace rondo::detail {
namespace {

// The top bit of a signed enum is a negative value, which has all the bits above its width too.
bool is_one_bit(std::int64_t value, std::size_t width) {
    return std::has_single_bit(static_cast<std::uint64_t>(value) << (64 - 8 * width));
}

// An enum that counts has names for single bits too, but its other values are not made of them.
bool counts_up(const Enumerators& all) {
    return std::ranges::none_of(std::views::iota(1, 8), [&](int value) { return all.name_of(value).empty(); });
}

std::optional<std::int64_t> value_named(const Enumerators& all, std::string_view name,
                                        std::span<const Renamed> renames) {
    // A name may have changed more than once. No chain is longer than the list.
    for (std::size_t turn = 0; turn <= renames.size(); ++turn) {
        const auto found = std::ranges::find(all.names, name);
        if (found != all.names.end()) return all.values[found - all.names.begin()];
        const auto change = std::ranges::find(renames.rbegin(), renames.rend(), name, &Renamed::from);
        if (change == renames.rend()) break;
        name = change->to;
    }
    return {};
}

std::string_view without_blanks(std::string_view text) {
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(' ')));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

}  // namespace

std::string_view Enumerators::name_of(std::int64_t value) const {
    const auto found = std::ranges::lower_bound(values, value);
    return found != values.end() && *found == value ? names[found - values.begin()] : std::string_view();
}

std::string Enumerators::text_of(std::int64_t value, std::size_t width) const {
    if (const std::string_view name = name_of(value); !name.empty() || empty()) return std::string(name);
    if (counts_up(*this)) return {};

    std::string flags;
    std::int64_t rest = value;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!is_one_bit(values[i], width) || (value & values[i]) != values[i]) continue;
        flags.append(flags.empty() ? "" : "|").append(names[i]);
        rest &= ~values[i];
    }
    if (rest == 0 || flags.empty()) return flags;
    // Bits without a name are a sign of an id, unless the enum is plainly one of flags.
    const auto has = [&](int small) { return !name_of(small).empty(); };
    return has(1) && has(2) && !has(3) && has(4) ? format_text("{}|{}", flags, rest) : std::string();
}

std::optional<Enumerators::Parsed> Enumerators::parse(std::string_view text, std::size_t width,
                                                      std::span<const Renamed> renames) const {
    if (!text.contains('|')) return value_named(*this, text, renames).transform([](auto v) { return Parsed{v}; });
    Parsed parsed;
    bool known = false;
    for (const auto piece : std::views::split(text, '|')) {
        const std::string_view name = without_blanks(std::string_view(piece));
        const char* end = name.data() + name.size();
        std::int64_t bits = 0;
        if (const auto flag = value_named(*this, name, renames);
            flag && (is_one_bit(*flag, width) || !counts_up(*this))) {
            parsed.value |= *flag;
            known = true;
        } else if (std::from_chars(std::to_address(name.begin()), end, bits) == std::from_chars_result{end, {}}) {
            parsed.value |= bits;
        } else {
            parsed.unknown.push_back(name);
        }
    }
    return known ? std::optional(std::move(parsed)) : std::nullopt;
}

}  // namespace rondo::detail
