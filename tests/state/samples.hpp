#pragma once

#include <deque>
#include <map>
#include <set>

#include <rondo/base/containers/pool.hpp>
#include <rondo/base/math/color.hpp>
#include <rondo/base/math/rng.hpp>
#include <rondo/state/reflect/reflect.hpp>

namespace samples {

enum class Mood : std::int8_t { angry = -1, calm, glad = 7 };
enum Suit { clubs, hearts, spades };

struct Padded {
    bool flag = false;
    std::int64_t number = 0;
};

struct Branch {
    int value = 0;
    std::vector<Branch> children;
};

/// One field of each kind that state may have.
struct Everything {
    std::uint64_t large = 0;
    std::int16_t small = 0;
    float single = 0;
    double wide = 0;
    Mood mood = Mood::calm;
    Suit suit = clubs;
    std::string text;
    std::array<Padded, 2> pair{};
    std::vector<bool> flags;
    std::deque<int> queue;
    std::set<int> set;
    std::map<std::string, int> by_name;
    std::map<int, std::string> by_number;
    std::optional<rondo::Vec2> maybe;
    std::optional<std::optional<int>> maybe_maybe;
    std::variant<std::monostate, int, Padded> either;
    std::tuple<int, float> tuple;
    rondo::Pool<int> pool;
    rondo::Rng rng;
    Branch tree;
};

/// One change to each field of an `Everything`.
inline constexpr auto changes = std::to_array<void (*)(Everything&)>({
    [](Everything& e) { e.large = ~std::uint64_t{0}; },
    [](Everything& e) { e.small = -32768; },
    [](Everything& e) { e.single = 0.1f; },
    [](Everything& e) { e.wide = -0.0; },
    [](Everything& e) { e.mood = Mood::angry; },
    [](Everything& e) { e.suit = spades; },
    [](Everything& e) { e.text = "Zoë said \"hi\"\n\\"; },
    [](Everything& e) { e.pair[1].flag = true; },
    [](Everything& e) { e.flags = {false, true}; },
    [](Everything& e) { e.queue = {0}; },
    [](Everything& e) { e.set = {0}; },
    [](Everything& e) { e.by_name = {{"a", 1}, {"b", 2}}; },
    [](Everything& e) { e.by_number = {{-1, "x"}}; },
    [](Everything& e) { e.maybe.emplace(); },
    [](Everything& e) { e.maybe_maybe.emplace(); },
    [](Everything& e) { e.either = Padded{true, 5}; },
    [](Everything& e) { e.tuple = {1, 2.5f}; },
    [](Everything& e) { e.pool.add(0); },
    [](Everything& e) { e.rng.bits(); },
    [](Everything& e) { e.tree.children = {{1, {{2}}}}; },
});

}  // namespace samples
