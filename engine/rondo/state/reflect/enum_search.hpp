#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

#include <rondo/state/reflect/enum_check.hpp>
#include <rondo/state/reflect/names.hpp>

// Finds an enum's enumerators while compiling. C++23 cannot list them, but the compiler will say whether a given value
// has a name. So this asks after the small values and the round ones, and walks on from each that has. What that would
// miss, enum_check.hpp refuses.
namespace rondo::detail::enum_search {

/// How far a value lies above the least that its enum holds, so that one type orders the values of every enum.
using Rank = std::uint64_t;

/// Neighbouring values, of which the first and the last have names.
struct Run {
    Rank first = 0;
    Rank last = 0;
};

/// Is far quicker to use in a constant expression than a `std::vector`.
template <class T, std::size_t Capacity>
struct List {
    T at[Capacity + 1]{};
    std::size_t size = 0;
};

inline constexpr std::int64_t least_small = -16;
inline constexpr std::int64_t most_small = 255;
/// The longest step from one enumerator to the next that a walk takes.
inline constexpr Rank stride = 32;

/// The places in a `values_signature` that have a name, the last first. The others are written `(Type)number`.
template <std::size_t Count>
consteval List<std::size_t, Count> named_in(ValuesSignature signature) {
    List<std::size_t, Count> named;
    const char* text = signature.text;
    std::size_t end = signature.size - (text[signature.size - 1] == ']' ? 2 : 7);
    std::size_t cast_size = 0;  // with its comma; it is measured once, since each step here costs compile time
    for (std::size_t place = Count; place-- > 0;) {
        std::size_t number = end;
        for (char c = 0; c = text[number - 1], (c >= '0' && c <= '9') || c == '-' || (c >= 'a' && c <= 'x');) --number;
        const bool has_name = text[number - 1] != ')';
        if (has_name) named.at[named.size++] = place;
        if (place > 0 && (has_name || cast_size == 0)) {
            end = number - 1;
            for (int depth = 0; text[end] != ',' || depth > 0; --end) {
                const char c = text[end];
                if (c <= '>') depth += c == ')' || c == '>' ? 1 : c == '(' || c == '<' ? -1 : 0;
            }
            if (!has_name) cast_size = number - end;
        } else {
            end = number - cast_size;
        }
    }
    return named;
}

/// The ranks of the values that people start a run of enumerators from: single bits, masks and round numbers.
template <std::uint64_t Least, Rank Top>
inline constexpr auto round_ranks = [] {
    List<Rank, 256> ranks;
    const auto add = [&](std::uint64_t value) {
        const bool is_small = value - least_small <= most_small - least_small && (Least != 0 || value <= most_small);
        if (value - Least <= Top && !is_small) ranks.at[ranks.size++] = value - Least;
    };
    add(Least);
    add(Least + Top);
    for (int bit = 8; bit < 64; ++bit) {
        add(std::uint64_t{1} << bit);
        add((std::uint64_t{1} << bit) - 1);
    }
    for (const std::uint64_t unit : {100, 1000, 10'000, 0x100, 0x1000}) {
        add(0 - unit);
        for (std::uint64_t times = 1; times <= 9; ++times) {
            add(times * unit);
            if (unit % 100 == 0) add(times * unit + 1);
        }
    }
    add(100'000);
    add(1'000'000);
    return ranks;
}();

/// Most enums have no name outside 0 to this.
inline constexpr std::int64_t most_usual = stride - 1;

/// All else that a search would ask after, for such an enum.
template <class Number, std::uint64_t Least, Rank Top>
struct UnusualValues {
    static constexpr auto ranks = [] {
        List<Rank, 512> all;
        for (std::int64_t value = Least != 0 ? -1 - most_usual : 0; value <= most_small; ++value) {
            const Rank rank = static_cast<std::uint64_t>(value) - Least;
            if ((value < 0 || value > most_usual) && rank <= Top) all.at[all.size++] = rank;
        }
        constexpr const auto& round = round_ranks<Least, Top>;
        for (std::size_t i = 0; i < round.size; ++i) all.at[all.size++] = round.at[i];
        return all;
    }();

    template <std::size_t... I>
    static auto numbers(std::index_sequence<I...>)
        -> std::integer_sequence<Number, static_cast<Number>(Least + ranks.at[I])...>;
    using Sequence = decltype(numbers(std::make_index_sequence<ranks.size>()));
};

// GCC takes any number for an enum without a fixed type, but warns of those that its enumerators cannot make.
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#endif

template <class E, E... Values>
struct Typed;

/// Clang writes a nameless value as `(Type)7` in a signature, and as `7` in the name of a `Typed`. So this grows by the
/// same for each nameless value, and counts them with no walk over the text. Other compilers write the two alike.
template <class E, E... Values>
inline constexpr std::size_t casts_length =
    values_signature<Values...>().size - type_signature_size<Typed<E, Values...>>();

/// Whether it is certain that none of these has a name.
template <class E, class Number, Number First, Number... Rest>
consteval bool names_none(std::integer_sequence<Number, First, Rest...> /*numbers*/) {
    constexpr E first = static_cast<E>(First);
    constexpr std::size_t cast = casts_length<E, first, first> - casts_length<E, first>;
    if constexpr (cast == 0) {
        return false;
    } else {
        return casts_length<E, first, static_cast<E>(Rest)...> - casts_length<E, first> == cast * sizeof...(Rest);
    }
}

/// Whether an enum can hold a number. One with no fixed underlying type holds only what its enumerators' bits can.
template <class E, std::underlying_type_t<E> Number>
concept holds = requires { typename std::integral_constant<E, static_cast<E>(Number)>; };

template <class E, std::underlying_type_t<E> Held = 0>
consteval auto most_held() {
    constexpr auto most = std::numeric_limits<std::underlying_type_t<E>>::max();
    if constexpr (holds<E, most>) {
        return most;
    } else if constexpr (holds<E, 2 * Held + 1>) {
        return most_held<E, 2 * Held + 1>();
    } else {
        return Held;
    }
}

template <class E>
struct Search {
    using Number = std::underlying_type_t<E>;

    static constexpr auto most = static_cast<std::uint64_t>(most_held<E>());
    static constexpr std::uint64_t least = std::is_signed_v<Number> && holds<E, static_cast<Number>(-1)> ? ~most : 0;
    static constexpr Rank top = most - least;

    template <Rank R>
    static constexpr E value = static_cast<E>(static_cast<Number>(least + R));

    template <Rank First, std::size_t... I>
    static consteval ValuesSignature signature_from(std::index_sequence<I...> /*places*/) {
        return values_signature<static_cast<E>(static_cast<Number>(least + First + I))...>();
    }

    template <Rank First, Rank Last>
    static constexpr ValuesSignature signature = signature_from<First>(std::make_index_sequence<Last - First + 1>());

    /// The run from the first name to the last, if there is any among these ranks.
    template <Rank First, Rank Last>
    static consteval List<Run, 1> run_within() {
        const auto named =
            named_in<Last - First + 1>(signature_from<First>(std::make_index_sequence<Last - First + 1>()));
        if (named.size == 0) return {};
        return {{{First + named.at[named.size - 1], First + named.at[0]}}, 1};
    }

    template <Rank From>
    static consteval Rank walk_up() {
        constexpr Rank last = run_within<From, (top - From < stride ? top : From + stride)>().at[0].last;
        if constexpr (last > From) {
            constexpr Rank further = walk_up<last>();
            return further;
        } else {
            return From;
        }
    }

    template <Rank From>
    static consteval Rank walk_down() {
        constexpr auto found = run_within<(From < stride ? 0 : From - stride), From>();
        if constexpr (found.size > 0 && found.at[0].first < From) {
            constexpr Rank further = walk_down<found.at[0].first>();
            return further;
        } else {
            return From;
        }
    }

    /// The round values, the ends of the small ones, and those that the game lists.
    template <Rank SmallFirst, Rank SmallLast>
    static constexpr auto starts = [] {
        constexpr auto listed = [] {
            if constexpr (requires(E any) { enumerators(any); }) {
                return enumerators(E{});
            } else {
                return std::array<E, 0>{};
            }
        }();
        constexpr const auto& round = round_ranks<least, top>;
        List<Rank, round.size + listed.size() + 2> ranks{{SmallFirst, SmallLast}, 2};
        for (std::size_t i = 0; i < round.size; ++i) ranks.at[ranks.size++] = round.at[i];
        for (const E named : listed) ranks.at[ranks.size++] = static_cast<std::uint64_t>(named) - least;
        return ranks;
    }();

    /// A run around each of `Starts` that has a name, with room for one more.
    template <const auto& Starts, std::size_t... I>
    static consteval auto runs_around(std::index_sequence<I...> /*starts*/) {
        constexpr auto named =
            named_in<sizeof...(I)>(values_signature<static_cast<E>(static_cast<Number>(least + Starts.at[I]))...>());
        return [&]<std::size_t... J>(std::index_sequence<J...>) consteval {
            return List<Run, named.size + 1>{
                {Run{walk_down<Starts.at[named.at[J]]>(), walk_up<Starts.at[named.at[J]]>()}...}, named.size};
        }(std::make_index_sequence<named.size>());
    }

    /// Whether no name lies outside the usual values, which is far quicker to ask than a search is.
    static consteval bool is_usual() {
        if constexpr (requires(E any) { enumerators(any); }) {
            return false;
        } else {
            return names_none<E>(typename UnusualValues<Number, least, top>::Sequence());
        }
    }

    /// Every run that can be found, in order, and none touching another.
    static consteval auto find() {
        if constexpr (top <= most_small) {
            return run_within<0, top>();
        } else if constexpr (is_usual()) {
            return run_within<0 - least, most_usual - least>();
        } else {
            constexpr Rank first = least == 0 ? 0 : least_small - least;
            constexpr Rank last = most_small < most ? most_small - least : top;
            constexpr auto smalls = run_within<first, last>();
            // Only a name near an end of the small values has neighbours that were not asked after.
            constexpr Run inner = smalls.at[0];
            constexpr Rank low = smalls.size > 0 && least != 0 && inner.first < 0 - least ? inner.first : 0;
            constexpr Rank high = smalls.size > 0 && inner.last + stride > last ? inner.last : top;
            auto runs = runs_around<starts<low, high>>(std::make_index_sequence<starts<low, high>.size>());
            if (smalls.size > 0) runs.at[runs.size++] = inner;
            return joined(runs);
        }
    }

    template <class Runs>
    static consteval Runs joined(Runs runs) {
        for (std::size_t next = 1; next < runs.size; ++next) {
            for (std::size_t i = next; i > 0 && runs.at[i].first < runs.at[i - 1].first; --i)
                std::swap(runs.at[i], runs.at[i - 1]);
        }
        Runs whole;
        for (std::size_t i = 0; i < runs.size; ++i) {
            if (whole.size == 0 || runs.at[i].first > whole.at[whole.size - 1].last)
                whole.at[whole.size++] = runs.at[i];
            if (Rank& last = whole.at[whole.size - 1].last; runs.at[i].last > last) last = runs.at[i].last;
        }
        return whole;
    }
};

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

template <class E>
inline constexpr auto runs_of = Search<E>::find();

/// Fails to compile if an enumerator lies outside the runs, or in the gap before the one at `Place`.
template <class E, std::size_t Place>
consteval void check_before() {
    constexpr const auto& runs = runs_of<E>;
    constexpr E first = Search<E>::template value<runs.at[0].first>;
    constexpr E last = Search<E>::template value<runs.at[runs.size - 1].last>;
    if constexpr (Place == 0) {
        refuse_others<E, first, last>(first);
    } else {
        refuse_others<E, first, Search<E>::template value<runs.at[Place - 1].last>,
                      Search<E>::template value<runs.at[Place].first>, last>(first);
    }
}

}  // namespace rondo::detail::enum_search

namespace rondo::detail {

/// The names of `count` values, from the one with the bits `first` on.
struct EnumeratorRun {
    ValuesSignature signature;
    std::uint64_t first = 0;
    std::uint64_t count = 0;
};

/// The runs that hold all of an enum's enumerators.
template <class E>
consteval auto enumerator_runs() {
    using namespace enum_search;
    if constexpr (runs_of<E>.size == 0) refuse_others<E>(E{});
    return []<std::size_t... I>(std::index_sequence<I...>) consteval {
        if constexpr (Search<E>::top > most_small)
            static_cast<void>(std::array<int, sizeof...(I)>{(check_before<E, I>(), 0)...});
        return std::array<EnumeratorRun, sizeof...(I)>{EnumeratorRun{
            Search<E>::template signature<runs_of<E>.at[I].first, runs_of<E>.at[I].last>,
            Search<E>::least + runs_of<E>.at[I].first, runs_of<E>.at[I].last - runs_of<E>.at[I].first + 1}...};
    }(std::make_index_sequence<runs_of<E>.size>());
}

}  // namespace rondo::detail
