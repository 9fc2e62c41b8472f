#pragma once

#include <memory>
#include <optional>

#include <rondo/assets/art.hpp>
#include <rondo/assets/pak.hpp>
#include <rondo/assets/sound_bank.hpp>
#include <rondo/state/boxed.hpp>

namespace rondo {

namespace detail {
/// A data file: its path under the assets folder as a text, then an encoded document.
inline constexpr PakKind data_kind = pak_kind("DATA");
/// Any other file, unchanged, under its name with the extension.
inline constexpr PakKind file_kind = pak_kind("FILE");
}  // namespace detail

/// A game's assets, read-only: `t.assets` and `c.assets`. They are no part of the state, and its answers are the same
/// on every machine. Copies share one set, and any thread may ask.
class Catalog : public Art {
public:
    /// Has no assets: sprites are placeholders and sounds are silent.
    Catalog();

    /// Reads and checks all that a pak holds.
    [[nodiscard]] static Expected<Catalog> open(detail::Pak pak);

    /// A JSON file as the game's own struct. It is converted once, and lasts as long as the catalogue. The error names
    /// the file and the field.
    template <class T>
    [[nodiscard]] Expected<const T*> find_data(HashedName name) const {
        return find_data(name, detail::box_type<T>).transform([](const void* p) { return static_cast<const T*>(p); });
    }
    /// Likewise, but a missing or unfit file ends the program with that error.
    template <class T>
    [[nodiscard]] const T& data(HashedName name) const {
        const auto value = find_data(name, detail::box_type<T>);
        if (!value) exit_with(value.error());
        return *static_cast<const T*>(*value);
    }

    /// A file that no importer took, by its name with the extension: `file("story/intro.txt")`.
    [[nodiscard]] std::optional<ByteView> file(HashedName name) const;
    /// The sounds and the music.
    [[nodiscard]] const SoundBank& sounds() const { return sounds_; }

private:
    struct Contents;

    Catalog(Art art, SoundBank sounds, detail::Pak pak);
    [[nodiscard]] Expected<const void*> find_data(HashedName name, const detail::BoxType& box) const;

    SoundBank sounds_;
    std::shared_ptr<Contents> contents_;
};

}  // namespace rondo
