#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>

#include <rondo/sim.hpp>

namespace test {

/// Saves and hashes hold the names of types, and compilers spell the arguments of a template in their own ways.
template <class T>
struct Box {
    T value{};
};

/// A scene of the types whose names, signs or layouts differ between targets.
struct Menagerie {
    enum Mood { calm, cross };
    enum class Depth : std::int8_t { below = -3, above = 100 };
    using Tallies = std::map<std::string, std::uint64_t>;
    using Parcel = std::variant<Box<std::int64_t>, Box<std::uint16_t>, Box<std::string>, Box<std::array<char, 2>>,
                                Box<Tallies>, std::pair<Mood, Depth>>;

    std::vector<Parcel> parcels{};
    char letter = 'a';
    double real = 1;

    void update(rondo::Tick& t) {
        const std::int64_t total = t.shared<Box<std::int64_t>>().value -= t.rng.bits();
        letter = static_cast<char>(t.rng.bits());
        real = real / 3 + t.rng.unit();
        parcels = {Box{total},
                   Box{static_cast<std::uint16_t>(total)},
                   Box{rondo::format_text("Zoë {}", real)},
                   Box{std::array{letter, '\xff'}},
                   Box{Tallies{{"zebra", 1}, {"élan", static_cast<std::uint64_t>(total)}}},
                   std::pair{cross, Depth::below}};
    }
};

}  // namespace test
