#include <rondo/base/parse.hpp>
#include <rondo/devtools/inspector/panel_painter.hpp>
#include <rondo/draw/paint_in_pixels.hpp>

namespace rondo::detail::inspect {
namespace {

std::string utf8_of(char32_t code) {
    std::string text;
    append_utf8(text, code);
    return text;
}

float line_of_one_em(const Art& art) { return art.measure("0", {.size = 1}).y; }

}  // namespace

LetterWidths letter_widths(const Art& art) {
    return {&art, [](const void* context, char32_t code) {
                const Art& fonts = *static_cast<const Art*>(context);
                // Between two digits, since a line's width leaves out the spaces at its end.
                const auto width = [&](const std::string& text) { return fonts.measure(text, {.size = 1}).x; };
                return (width("0" + utf8_of(code) + "0") - width("00")) / line_of_one_em(fonts);
            }};
}

void paint_border(const Art& art, DrawList& list) {
    const Rect view = drawing_of(list).view_pixels().area();
    paint_in_pixels(list, art, [&](Painter& painter) { painter.rect(view.grown(1), {rgb(0x2A3040), 1}); });
}

void paint_panels(const PanelPicture& picture, const Art& art, DrawList& list) {
    const float line = line_of_one_em(art);
    paint_in_pixels(list, art, [&](Painter& painter) {
        PanelPicture::Batch last;
        for (const PanelPicture::Batch& batch : picture.batches) {
            const auto clip = painter.clip(batch.clip);
            painter.mesh(std::span(picture.vertices).first(batch.vertices_end).subspan(last.vertices_end));
            for (const Letter& letter : std::span(picture.letters).first(batch.letters_end).subspan(last.letters_end))
                painter.text(letter.corner, utf8_of(letter.code), {letter.height / line, letter.color});
            last = batch;
        }
    });
}

int draw_calls_from(const DrawList& list, std::size_t first_group) {
    const Drawing& drawing = drawing_of(list);
    const Material* last = nullptr;
    int calls = 0;
    for (std::size_t i = 0; i < drawing.runs.size(); ++i) {
        const Run& run = drawing.runs[i];
        if (run.group < first_group || run.first == drawing.end_of(i)) continue;
        if (!run.material.scissor.empty() && (last == nullptr || *last != run.material)) ++calls;
        last = &run.material;
    }
    return calls;
}

}  // namespace rondo::detail::inspect
