#include <rondo/draw/canvas.hpp>
#include <rondo/kit/ui/text_edit.hpp>
#include <rondo/scene/tick.hpp>

namespace rondo::detail {
namespace {

constexpr std::string_view dial = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_. ";

bool continues(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

int length_of(std::string_view text) {
    int length = 0;
    for (const char byte : text) length += continues(byte) ? 0 : 1;
    return length;
}

std::string take_last(std::string& text) {
    std::size_t start = text.size();
    while (start > 0) {
        if (!continues(text[--start])) break;
    }
    std::string last = text.substr(start);
    text.resize(start);
    return last;
}

bool printable(char32_t code) { return code >= ' ' && (code < 0x7F || code >= 0xA0) && code != 0xFFFD; }

void type_into(TextEdit& draft, std::string_view typed, int limit) {
    int length = length_of(draft.before) + length_of(draft.after);
    while (!typed.empty()) {
        const std::string_view from_here = typed;
        const char32_t code = take_code_point(typed);
        if (code == '\b') {
            length -= length_of(take_last(draft.before));
        } else if (printable(code) && length < limit) {
            draft.before += from_here.substr(0, from_here.size() - typed.size());
            ++length;
        }
    }
}

void move_caret(TextEdit& draft, int direction) {
    if (direction < 0) draft.after.insert(0, take_last(draft.before));
    if (direction <= 0 || draft.after.empty()) return;
    std::string_view rest = draft.after;
    take_code_point(rest);
    const std::size_t size = draft.after.size() - rest.size();
    draft.before.append(draft.after, 0, size);
    draft.after.erase(0, size);
}

void dial_letter(TextEdit& draft, Vec2i step, int limit) {
    if (step.x < 0) {
        take_last(draft.before);
    } else if (step.x > 0 || (step.y != 0 && draft.before.empty())) {
        type_into(draft, dial.substr(0, 1), limit);
    } else if (step.y != 0) {
        const std::size_t place = dial.find(take_last(draft.before));
        const std::size_t turn = step.y > 0 ? 1 : dial.size() - 1;
        draft.before += dial[place == std::string_view::npos ? 0 : (place + turn) % dial.size()];
    }
}

}  // namespace

void begin_edit(TextEdit& draft, std::string_view value, int limit) { type_into(draft = {}, value, limit); }

std::string edited_text(const TextEdit& draft) { return draft.before + draft.after; }

EditOutcome edit_text(TextEdit& draft, Tick& t, const Input& input, const EditStep& step) {
    type_into(draft, input.text.typed, step.limit);
    // Enter, Escape and the arrows are the input method's while it composes, the press that ends that included.
    const bool composing = !std::exchange(draft.composing, input.text.composing).empty() || !draft.composing.empty();
    if (step.confirm && !composing) return EditOutcome::accepted;
    if (input.pressed("back") && !composing) return EditOutcome::dropped;
    if (step.on_pad) dial_letter(draft, step.step, step.limit);
    if (!step.on_pad && !composing) move_caret(draft, step.step.x);
    t.text_entry(step.box);
    return EditOutcome::editing;
}

void draw_text_edit(Canvas& c, const TextEdit& draft, Rect box, const TextOptions& style, Color accent) {
    const float caret = c.assets.measure(draft.before + draft.composing, style).x;
    const Vec2 start = box.at({0, 0.5f}) - Vec2{std::max(caret - box.w, 0.0f), 0};
    const auto clip = c.clip(box.grown(2));
    c.text(start, draft.before + draft.composing + draft.after, style);
    c.line(start + Vec2{caret, -box.h / 3}, start + Vec2{caret, box.h / 3}, {accent});
}

}  // namespace rondo::detail
