#pragma once

// What `rondo_precompile` has Clang compile once for a project. No game includes it.
//
// Clang keeps the templates that a precompiled header instantiates, and their machine code. So this uses those that
// most games would, and nothing ever calls it. It must use no shared value or secret: those register before `main`.
// Nor may it format a value of Rondo's, for which a game may have a formatter of its own.

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include <rondo/app/options.hpp>
#include <rondo/sim.hpp>

namespace rondo::detail::precompiled {

enum class Choice { first };
struct Sample {
    int number = 0;
};

template <std::size_t Length>
inline constexpr char blank[Length]{};

template <class T>
void use_value(FieldLister& field) {
    T value{};
    T copy = value;
    T moved = std::move(copy);
    copy = moved;
    value = std::move(moved);
    field("", value);
}

template <class T>
void use_optional(FieldLister& field) {
    use_value<std::optional<T>>(field);
    std::optional<T> maybe = T{};
    const std::optional<T>& seen = maybe;
    if (maybe && seen.has_value()) maybe = *seen;
    maybe = std::optional<T>(*maybe);
    maybe = std::optional<T>(*seen);
    maybe = T{};
    T plain{};
    maybe = plain;
    maybe = seen.value_or(*maybe);
    maybe.reset();
}

template <class T>
void use_vector(FieldLister& field) {
    use_value<std::vector<T>>(field);
    std::vector<T> items{T{}};
    const std::vector<T>& seen = items;
    for (const T& item : seen) items.push_back(item);
    for (T& item : items) item = seen.empty() ? seen.front() : seen[0];
    items.resize(std::vector<T>(1).size());
    items.erase(items.begin());
    items.front() = items.back() = items[0] = seen.back();
    items.pop_back();
}

template <class... Values>
void use_text(Canvas& c, const Values&... values) {
    c.text({}, "", values...);
    c.text({}, {}, "", values...);
    c.text({}, "", values..., {});
    log_line("", values...);
}

template <class First, class... Seconds>
void use_text_after(Canvas& c) {
    First first{};
    static_cast<void>(format_text("", first) + format_text("", std::as_const(first)) + format_text("", First{}));
    static_cast<void>(std::clamp(std::min(first, first), first, std::max(first, first)));
    use_text(c, first);
    (use_text(c, first, Seconds{}), ...);
}

/// Each one alone, and each two.
template <class... Values>
void use_texts(Canvas& c) {
    (use_text_after<Values, Values...>(c), ...);
}

/// Each length of a literal is a type of its own.
template <std::size_t... Lengths>
void use_literals(Canvas& c, std::index_sequence<Lengths...> /*lengths*/) {
    const auto use = [&](const auto& literal) {
        const PhraseOrText label = literal;
        [[maybe_unused]] const Phrase words = literal;
        [[maybe_unused]] const HashedName name = literal;
        [[maybe_unused]] const AssetId id = literal;
        static_cast<void>(PhraseOrText(label));
        c.text({}, literal);
        c.text({}, literal, {});
    };
    (use(blank<Lengths + 1>), ...);
}

template <class... Types>
void use_elements(FieldLister& field) {
    (use_value<Types>(field), ...);
    (use_optional<Types>(field), ...);
    (use_vector<Types>(field), ...);
}

template <class... Types>
void use_values(FieldLister& field) {
    (use_value<Types>(field), ...);
}

template <class... Answers>
void use_replies(const Tick& t) {
    const auto use = [](auto answers) {
        for (auto& answer : answers) answer = {};
        return answers.empty();
    };
    (use(t.replies<Answers>()), ...);
}

inline void use_all(FieldLister& field, Tick& t, Canvas& c) {
    use_elements<int, float, std::size_t, std::string, Vec2, Vec2i, Rect>(field);
    use_values<bool, double, std::uint8_t, std::uint16_t, std::uint32_t, std::int64_t, Color, Angle, AssetId, Duration,
               Rng, Timer, Tween<float>, Tween<Vec2>, Tween<Color>, Blended<float>, Blended<Vec2>, IndexAllocator,
               EventSchedule, EventId, Body, Contacts, TileGrid, Animator, CameraRig, Phrase, MenuPanel, MenuQuestion,
               UiScreen, ParticleCloud>(field);
    use_values<Choice, Sample>(field);
    static_cast<void>(t.data<Sample>(""));
    use_vector<Body>(field);
    use_replies<replies::FocusLost, replies::SlotSaved, replies::SlotLoaded, replies::SlotList>(t);
    use_literals(c, std::make_index_sequence<32>());
    use_texts<int, float, std::size_t, std::string>(c);
    use_text(c, static_cast<const char*>(nullptr));
    use_text(c, 0, 0, 0);
    c.text({}, std::string(), {});
    c.text({}, static_cast<const char*>(nullptr), {});

    static_cast<void>(t.tween(0, 0, {}).at(c) + t.tween(0.0f, 0, {}).at(c));
    static_cast<void>(t.tween(Vec2(), {}, {}).at(c));
    static_cast<void>(t.tween(Color(), {}, {}).at(c));
    static_cast<void>(Tween<float>(0).done(c) && Tween<Vec2>(Vec2()).done(c) && Tween<Color>(Color()).done(c));
    static_cast<void>(std::optional<float>(0));

    int chosen = 0;
    MenuPanel().update(t).choice(std::string(), chosen, {""});
    MenuQuestion().ask(t, {""});

    Body body;
    TileGrid grid;
    std::vector<Body> bodies;
    Contacts().step(t, body, bodies, grid);
    static_cast<void>(bool(Colliders{grid}.ray({}, {})));
    std::vector<BodyEntry>().push_back({});
    std::vector<Boxed> events;
    events.push_back({});
    std::vector<Boxed> taken = std::move(events);
    events = std::vector<Boxed>(taken);
    events = std::as_const(events);
    Pool<int> pool;
    pool.add(std::as_const(pool)[{}]);

    std::map<std::string, int> counts;
    const std::string key = format_text("");
    counts[key] = counts[std::string()];
    for (const auto& [name, count] : std::as_const(counts)) use_text(c, name, count);
    use_value<std::map<std::string, int>>(field);

    SceneList scenes{.types = {nullptr}};
    scenes.routes.push_back({});
    const RunOptions options{.actions = {{"", {Keyboard::a, MouseButton::left, Gamepad::south}}}};
    const std::function<Boxed()> first;
}

}  // namespace rondo::detail::precompiled
