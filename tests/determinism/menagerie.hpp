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
    enum class Charm : long { none, wet = 1, cold = 2, lit = 4, hexed = 1 << 20, sword = 1000, bow };
    using Tallies = std::map<std::string, std::uint64_t>;
    using Parcel = std::variant<Box<std::int64_t>, Box<std::uint16_t>, Box<std::string>, Box<std::array<char, 2>>,
                                Box<Tallies>, std::pair<Mood, Depth>, Box<std::vector<std::size_t>>>;

    std::vector<Parcel> parcels{};
    char letter = 'a';
    double real = 1;
    std::size_t chosen = std::string::npos;
    long debt = 0;
    wchar_t wide = L'é';
    std::array<Charm, 2> charms{Charm::bow, Charm{1 << 20 | 2}};

    void update(rondo::Tick& t) {
        const std::int64_t total = t.shared<Box<std::int64_t>>().value -= t.rng.bits();
        letter = static_cast<char>(t.rng.bits());
        debt -= letter;
        chosen = t.rng.chance(0.5f) ? parcels.size() : std::string::npos;
        real = real / 3 + t.rng.unit();
        parcels = {Box{total},
                   Box{static_cast<std::uint16_t>(total)},
                   Box{rondo::format_text("Zoë {}", real)},
                   Box{std::array{letter, '\xff'}},
                   Box{Tallies{{"zebra", 1}, {"élan", static_cast<std::uint64_t>(total)}}},
                   std::pair{cross, Depth::below},
                   Box{std::vector<std::size_t>{chosen, t.rng.bits()}}};
    }
};

}  // namespace test
