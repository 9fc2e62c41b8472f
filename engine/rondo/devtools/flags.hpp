#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>

#include <rondo/base/error.hpp>
#include <rondo/base/math/vec2.hpp>

namespace rondo {

/// A flag of a game's own: `{"--bot", "let the bot play", &bot}`. A `bool` takes no value. The variable is set before
/// the game starts, and must last until `run` returns.
struct CommandFlag {
    std::string name{};
    std::string help{};
    std::variant<bool*, int*, std::string*> target{};
};

namespace detail {

/// What `--lag` adds at one seat.
struct LagFlag {
    int round_trip = 0;  ///< Milliseconds.
    int jitter = 0;      ///< Milliseconds.
    float loss = 0;      ///< Per cent.
};

/// The flags that every game has.
struct Flags {
    static constexpr int max_side = 16384;

    bool help = false;
    bool headless = false;
    std::optional<std::uint64_t> ticks{};
    std::optional<std::uint64_t> seed{};
    std::optional<Vec2i> size{};
    std::string script{};
    std::string record{};
    std::optional<std::uint64_t> keyframes{};
    std::string replay{};
    std::string save_state{};
    std::string load_state{};
    std::string dump_state{};
    std::string live_edit{};
    bool check_determinism = false;
    bool check_rollback = false;
    std::string screenshot{};
    std::string audio_out{};
    std::string renderer{};  ///< Empty, "vulkan" or "gles".
    std::string data_dir{};
    std::string host{};
    std::string join{};
    std::string spectate{};
    int players = 0;
    std::optional<LagFlag> lag{};
};

/// Reads the words after the program's name. A value is the next word, or follows an `=`. In a browser they are
/// the page's own, which gives only `--seed`, `--ticks`, `--replay`, `--join` and `--spectate`.
[[nodiscard]] Expected<Flags> parse_flags(std::span<const char* const> words, std::span<const CommandFlag> own);

/// What `--help` prints.
[[nodiscard]] std::string flags_help(std::string_view program, std::span<const CommandFlag> own);

}  // namespace detail

}  // namespace rondo
