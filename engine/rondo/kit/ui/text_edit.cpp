#include <algorithm>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/frame/input/edit_keys.hpp>
#include <rondo/kit/ui/text_edit_line.hpp>
#include <rondo/scene/tick.hpp>
#include <rondo/state/reflect/saved_fields.hpp>

namespace rondo::detail {
namespace {

constexpr std::string_view dial = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_. ";
constexpr std::uint32_t double_click_ticks = 24;

bool is_edit_key(char byte) { return (byte >= 0 && byte < ' ') || byte == '\x7F'; }
bool is_typable(char32_t code) {
    return code >= ' ' && (code < 0x7F || code >= 0xA0) && code != 0xFFFD && code != 0x2028 && code != 0x2029;
}
bool is_in_word(char byte) {
    return byte < 0 || (byte >= '0' && byte <= '9') || ((byte | 0x20) >= 'a' && (byte | 0x20) <= 'z');
}

// A `TextEdit` as one text with two places in it, which it is made of and is written back to.
class FieldEditor {
public:
    std::string text;
    std::size_t caret;
    std::size_t anchor;  // the other end of the selection
    std::size_t in_view;

    FieldEditor(const TextEdit& edit, const Shaper& shaper, int limit)
        : text(edited_text(edit)), in_view(static_cast<std::size_t>(edit.in_view)), shaper_(shaper), limit_(limit) {
        cells_ = letter_cells(shaper_, text);
        caret = at_or_after(edit.before.size());
        anchor = at_or_after(edit.before.size() + static_cast<std::size_t>(edit.selected));
    }

    void store(TextEdit& edit) const {
        edit.before = text.substr(0, caret);
        edit.after = text.substr(caret);
        edit.selected = static_cast<int>(anchor) - static_cast<int>(caret);
        edit.in_view = static_cast<int>(std::min(in_view, text.size()));
    }

    [[nodiscard]] std::string selection() const {
        return text.substr(std::min(caret, anchor), std::max(caret, anchor) - std::min(caret, anchor));
    }

    // In the place of the selection: as many whole letters as the limit allows.
    void insert(std::string_view typed) {
        const std::size_t start = std::min(caret, anchor);
        text.erase(start, std::max(caret, anchor) - start);
        const auto room =
            static_cast<std::size_t>(std::max(limit_ - static_cast<int>(letter_cells(shaper_, text).size()), 0));
        std::string added;
        for (std::size_t count = 0; !typed.empty() && count <= room;) {
            const std::string_view rest = typed;
            if (!is_typable(take_code_point(typed))) continue;
            added += rest.substr(0, rest.size() - typed.size());
            ++count;
        }
        if (const std::vector<TextCell> cells = letter_cells(shaper_, added); cells.size() > room) {
            std::size_t kept = room;
            while (!cells[kept].starts_letter) --kept;
            added.resize(cells[kept].offset);
        }
        text.insert(start, added);
        cells_ = letter_cells(shaper_, text);
        in_view = caret = anchor = at_or_after(start + added.size());
    }

    // The selection, or else from the caret to there.
    void erase(std::size_t up_to) {
        if (anchor == caret) anchor = up_to;
        insert({});
    }

    void move(std::size_t to, bool selects) {
        caret = to;
        if (!selects) anchor = to;
    }

    // One letter on from the caret, or back. By words, it goes over what parts them and then over one.
    [[nodiscard]] std::size_t beside(bool onwards, bool by_word = false) const {
        std::size_t at = caret;
        for (bool in_word = false; at != (onwards ? text.size() : 0);) {
            const std::size_t next = onwards ? at_or_after(at + 1) : before(at);
            if (!by_word) return next;
            const bool letter = is_in_word(text[std::min(at, next)]);
            if (std::exchange(in_word, letter) && !letter) break;
            at = next;
        }
        return at;
    }

    void select_word() {
        for (anchor = caret; anchor > 0 && is_in_word(text[before(anchor)]);) anchor = before(anchor);
        while (caret < text.size() && is_in_word(text[caret])) caret = at_or_after(caret + 1);
    }

private:
    [[nodiscard]] std::size_t at_or_after(std::size_t offset) const {
        for (const TextCell& cell : cells_) {
            if (cell.starts_letter && cell.offset >= offset) return cell.offset;
        }
        return text.size();
    }
    [[nodiscard]] std::size_t before(std::size_t offset) const {
        std::size_t last = 0;
        for (const TextCell& cell : cells_) last = cell.starts_letter && cell.offset < offset ? cell.offset : last;
        return last;
    }

    const Shaper& shaper_;
    int limit_;
    std::vector<TextCell> cells_;
};

TextEditLine line_of(const FieldEditor& field, const Tick& t, const EditStep& step) {
    return {t.assets, field.text, field.caret, field.in_view, step.box, step.style};
}

// Left and right go through the letters in the order in which they are read, as the whole line runs.
void press_edit_key(FieldEditor& field, char pressed, Tick& t, const EditStep& step) {
    using namespace edit_keys;
    const bool selects = pressed >= select_left[0] && pressed <= select_end[0];
    const auto key = static_cast<char>(selects ? pressed - with_shift : pressed);
    if (key >= left[0] && key <= word_right[0]) {
        const bool onwards = (key == right[0] || key == word_right[0]) != line_of(field, t, step).right_to_left();
        const bool collapses = !selects && field.anchor != field.caret && key <= right[0];
        const std::size_t edge = onwards ? std::max(field.caret, field.anchor) : std::min(field.caret, field.anchor);
        field.move(collapses ? edge : field.beside(onwards, key >= word_left[0]), selects);
    } else if (key == home[0] || key == end[0]) {
        field.move(key == home[0] ? 0 : field.text.size(), selects);
        field.in_view = field.caret;
    } else if (key == backspace[0] || key == delete_word[0] || key == forward_delete[0]) {
        field.erase(field.beside(key == forward_delete[0], key == delete_word[0]));
    } else if (key == select_all[0]) {
        field.anchor = 0;
        field.caret = field.text.size();
    } else if ((key == copy[0] || key == cut[0]) && field.anchor != field.caret) {
        t.copy_text(field.selection());
        if (key == cut[0]) field.insert({});
    }
}

void follow_pointer(FieldEditor& field, TextEdit& edit, const Tick& t, const PointerInput& pointer,
                    const EditStep& step) {
    const bool pressed = pointer.pressed && step.box.contains(pointer.pos);
    const bool beyond = pointer.pos.x < step.box.x || pointer.pos.x > step.box.max().x;
    const auto tick = static_cast<std::uint32_t>(t.tick);
    if (pressed || (edit.dragging && (pointer.moved || (beyond && tick % 4 == 0)))) {
        const TextEditLine line = line_of(field, t, step);
        const std::size_t under = line.offset_at(pointer.pos.x);
        const bool twice = pressed && under == field.caret && edit.click_ends - tick - 1 < double_click_ticks;
        // The text must not slide away under the pointer to follow the caret.
        if (line.overflows() && pressed)
            field.in_view = line.offset_at(line.right_to_left() ? step.box.x : step.box.max().x);
        if (line.overflows() && beyond) field.in_view = under;
        field.move(under, !pressed);
        if (twice) field.select_word();
        if (pressed) edit.click_ends = twice ? 0 : tick + double_click_ticks;
        edit.dragging = !twice;
    }
    edit.dragging = edit.dragging && pointer.down;
}

void dial_letter(FieldEditor& field, Vec2i step) {
    if (step.x < 0) {
        field.erase(field.beside(false));
    } else if (step.x > 0 || (step.y != 0 && field.caret == 0)) {
        field.insert(dial.substr(0, 1));
    } else if (step.y != 0) {
        field.anchor = field.beside(false);
        const std::size_t place = dial.find(field.selection());
        const std::size_t turn = step.y > 0 ? 1 : dial.size() - 1;
        field.insert(dial.substr(place == std::string_view::npos ? 0 : (place + turn) % dial.size(), 1));
    }
}

}  // namespace

// These fields were added, and their defaults lose nothing.
void TextEdit::migrate(const SavedFields& old) {
    selected = old.get<int>("selected");
    in_view = old.get<int>("in_view");
    dragging = old.get<bool>("dragging");
    click_ends = old.get<std::uint32_t>("click_ends");
}

void begin_edit(TextEdit& edit, std::string_view value, int limit) {
    edit = {};
    FieldEditor field(edit, small_shaper(), limit);
    field.insert(value);
    field.store(edit);
}

std::string edited_text(const TextEdit& edit) { return edit.before + edit.after; }

EditOutcome edit_text(TextEdit& edit, Tick& t, const Input& input, const EditStep& step) {
    FieldEditor field(edit, *contents_of(t.assets).shaper, step.limit);
    for (std::string_view typed = input.text.typed; !typed.empty();) {
        const std::size_t letters = std::ranges::find_if(typed, is_edit_key) - typed.begin();
        letters > 0 ? field.insert(typed.substr(0, letters)) : press_edit_key(field, typed[0], t, step);
        typed.remove_prefix(std::max<std::size_t>(letters, 1));
    }
    // Enter, Escape and the arrows are the input method's while it composes, the press that ends that included.
    const bool composing = !std::exchange(edit.composing, input.text.composing).empty() || !edit.composing.empty();
    const EditOutcome outcome = composing               ? EditOutcome::editing
                                : step.confirm          ? EditOutcome::accepted
                                : input.pressed("back") ? EditOutcome::dropped
                                                        : EditOutcome::editing;
    if (outcome == EditOutcome::editing && !composing) {
        follow_pointer(field, edit, t, input.pointer, step);
        if (step.on_pad) {
            dial_letter(field, step.step);
        } else if (step.step.x != 0) {
            press_edit_key(field, (step.step.x < 0 ? edit_keys::left : edit_keys::right)[0], t, step);
        }
    }
    field.store(edit);
    if (outcome == EditOutcome::editing) t.emit(requests::TextEntry{.field = step.box, .edit_keys = true});
    return outcome;
}

}  // namespace rondo::detail
