#include <rondo/kit/story/typing.hpp>

namespace rondo::detail {

int count_letters(std::string_view text) {
    int count = 0;
    for (; !text.empty(); ++count) take_code_point(text);
    return count;
}

std::string typed_part(const Art& art, std::string_view text, int letters, const TextOptions& options) {
    std::string_view rest = text;
    for (int i = 0; i < letters && !rest.empty(); ++i) take_code_point(rest);
    std::string shown(text.substr(0, text.size() - rest.size()));
    const std::string_view whole_word = text.substr(0, text.find_first_of(" \n", shown.size()));
    const std::size_t space = shown.find_last_of(" \n");
    if (space != std::string::npos && art.measure(whole_word, options).y > art.measure(shown, options).y) {
        shown[space] = '\n';
    }
    return shown;
}

void draw_next_sign(Canvas& c, Vec2 tip, float em, Color color) {
    tip.y += math::sin((c.time(Clock::unscaled) % 1_s).seconds() * tau) * em / 10;
    for (const float side : {-1.0f, 1.0f}) c.line(tip, tip + Vec2{side, -1} * 0.3f * em, {color, em / 8});
}

}  // namespace rondo::detail
