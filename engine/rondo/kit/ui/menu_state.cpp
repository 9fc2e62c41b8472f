#include <rondo/draw/canvas.hpp>
#include <rondo/kit/ui/menu_state.hpp>
#include <rondo/state/reflect/saved_fields.hpp>

namespace rondo {

std::string MenuRow::label_text(const Canvas& c) const { return detail::label_of(*this).localized(c); }

std::string MenuRow::value_text(const Canvas& c) const {
    return value_phrase.empty() ? value : value_phrase.localized(c);
}

Phrase detail::label_of(const MenuRow& row) { return row.label_phrase.empty() ? Phrase(row.label) : row.label_phrase; }

// These fields were added, and their defaults lose nothing.

void MenuRow::migrate(const SavedFields& old) {
    label_phrase = old.get<Phrase>("label_phrase");
    value_phrase = old.get<Phrase>("value_phrase");
}

void MenuOptions::migrate(const SavedFields& old) {
    portrait_scale = old.get("portrait_scale", 1.0f);
    old.mark_approximate({"player"});  // its default was 0
}

void detail::MenuState::migrate(const SavedFields& old) {
    old.mark_approximate({"fitted_width", "scroll", "grab"});  // they followed the view and the language
}

}  // namespace rondo
