#include <rondo/app/desktop/live_edit.hpp>
#include <rondo/platform/files.hpp>

namespace rondo::detail {

LiveEdit::LiveEdit(const std::string& file, platform::Platform& platform)
    : note_(file + ".window"), platform_(platform) {
    if (file.empty()) return;
    input_.emplace();
    const auto note = platform::read_file(note_, 4 * sizeof(int));
    if (!note || note->size() != 4 * sizeof(int)) return;
    ByteReader numbers(*note);
    const Vec2i position{numbers.get<int>(), numbers.get<int>()};
    const Vec2i pixels{numbers.get<int>(), numbers.get<int>()};
    if (pixels.x > 0 && pixels.y > 0) platform.place_window(position, pixels);
}

void LiveEdit::note_window() const {
    const platform::WindowState window = platform_.window();
    if (!input_ || platform_.surface() == nullptr || window.fullscreen) return;
    ByteWriter note;
    for (const int number : {window.position.x, window.position.y, window.pixels.x, window.pixels.y}) note.put(number);
    if (const auto written = platform::write_file(note_, note.take()); !written)
        log_line("warning: {}", written.error().message);
}

}  // namespace rondo::detail
