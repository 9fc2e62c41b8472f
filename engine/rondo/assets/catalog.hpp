#pragma once

#include <memory>
#include <optional>

#include <rondo/assets/art/art.hpp>
#include <rondo/assets/data/data.hpp>
#include <rondo/assets/sound_bank.hpp>
#include <rondo/frame/asset_state.hpp>

namespace rondo {

class Phrase;

namespace detail {
class StringTables;
struct CatalogAccess;
/// Any other file, unchanged, under its name with the extension.
inline constexpr PakKind file_kind = pak_kind("FILE");
}  // namespace detail

/// A game's assets, read-only: `t.assets` and `c.assets`. They are no part of the state, and its answers are the same
/// on every machine. Copies share one set, and any thread may ask.
class Catalog : public Art {
public:
    /// Has no assets: sprites are placeholders and sounds are silent.
    Catalog();

    /// Reads and checks all that is loaded of a pak.
    [[nodiscard]] static Expected<Catalog> open(detail::Pak pak);

    /// A JSON or CSV file as the game's own struct. It is converted once, and lasts as long as the catalogue: in a
    /// game, until the hook returns. The error names the file and the field.
    template <class T>
    [[nodiscard]] Expected<const T*> find_data(HashedName name) const {
        return find_data(name, detail::data_reader<T>).transform([](const void* p) {
            return static_cast<const T*>(p);
        });
    }
    /// Likewise, but a missing or unfit file ends the program with that error.
    template <class T>
    [[nodiscard]] const T& data(HashedName name) const {
        const auto value = find_data(name, detail::data_reader<T>);
        if (!value) exit_with(value.error());
        return *static_cast<const T*>(*value);
    }

    /// A file that no importer took, by its name with the extension: `file("story/intro.txt")`.
    [[nodiscard]] std::optional<ByteView> file(HashedName name) const;
    /// The sounds and the music.
    [[nodiscard]] const SoundBank& sounds() const { return sounds_; }

    using Art::measure;
    /// The size of a phrase as `c.text` draws it, in the language in use. It is the same whatever the player's
    /// controls.
    template <std::same_as<Phrase> Words>
    [[nodiscard]] Vec2 measure(const Words& words, const TextOptions& options = {}) const {
        return measure_phrase(words, language(), options);
    }
    /// Likewise in one of `languages()`, or with an empty tag in the one that stands in for the others.
    template <std::same_as<Phrase> Words, detail::text_like Tag = std::string_view>
    [[nodiscard]] Vec2 measure(const Words& words, const Tag& tag, const TextOptions& options) const {
        return measure_phrase(words, tag, options);
    }
    /// How many letters `TextOptions::reveal` steps through, in such a language. An emoji or an icon is one.
    [[nodiscard]] int count_letters(const Phrase& words, std::string_view tag = {}) const;

    /// Whether a group is ready to use. See `Tick::load_group`.
    [[nodiscard]] bool loaded(HashedName group) const;
    /// How often the assets have been hot-reloaded. Keep a copy, to notice when what was built from them is stale.
    [[nodiscard]] int reloads() const { return static_cast<int>(state_.reloads); }
    /// The tag of the language in use, such as "pt-BR"; empty if there are no string tables.
    [[nodiscard]] std::string_view language() const { return state_.language; }
    /// The tags of the string tables' languages, in alphabetical order.
    [[nodiscard]] std::span<const std::string_view> languages() const;

private:
    friend detail::CatalogAccess;
    struct Contents;

    Catalog(Art art, SoundBank sounds, std::shared_ptr<Contents> contents);
    [[nodiscard]] Expected<const void*> find_data(HashedName name, const detail::DataReader& reader) const;
    [[nodiscard]] Vec2 measure_phrase(const Phrase& words, std::string_view tag, const TextOptions& options) const;

    SoundBank sounds_;
    std::shared_ptr<Contents> contents_;
    detail::AssetState state_;
};

namespace detail {

[[nodiscard]] const Pak& pak_of(const Catalog& assets);
[[nodiscard]] const StringTables& strings_of(const Catalog& assets);
[[nodiscard]] const AssetState& state_of(const Catalog& assets);
/// The same pak with these groups and this language. It waits for the file if a group is not in memory, as a replay or
/// a loaded state must.
[[nodiscard]] Expected<Catalog> with_state(const Catalog& assets, const AssetState& state);
/// Readies a newer pak to take the place of a catalogue's. It fails if data that has been read no longer fits its
/// struct. For as long as the result is kept, `successor_of` finds it from any catalogue that came of the same `open`.
[[nodiscard]] Expected<std::shared_ptr<const Catalog>> offer_successor(const Catalog& assets, const Pak& newer);
/// What was offered with this identity, or null.
[[nodiscard]] std::shared_ptr<const Catalog> successor_of(const Catalog& assets, std::uint64_t identity);

}  // namespace detail

}  // namespace rondo
