#include <algorithm>
#include <array>

#include <rondo/app/notice_board.hpp>
#include <rondo/draw/paint_in_pixels.hpp>
#include <rondo/text/string_tables.hpp>

namespace rondo::detail {
namespace {

constexpr Duration notice_time = 12_s;

struct Wording {
    std::string_view key;
    std::string_view english;
};

// In the order of `Notice`.
constexpr std::array wordings{
    Wording{"rondo.notice.in_use", "This game is open in another window, so nothing will be saved here."},
    Wording{"rondo.notice.not_stored",
            "Your progress could not be saved. Check the free space, and that this game may store data."},
    Wording{"rondo.notice.restored", "Some saved data was damaged. Its last good copy is in use."},
    Wording{"rondo.notice.damaged", "Some saved data was damaged or could not be read, and is not in use."},
    Wording{
        "rondo.notice.too_new",
        "Some saved data is from a newer version of this game. Update the game to use it; until then, changes to it "
        "are not saved."},
};

// Beneath `top`, in pixels. Gives where it ends.
float draw_notice(DrawList& list, const Catalog& assets, const Wording& wording, float top, Color color) {
    const Vec2 window(list.pixels());
    const float size = std::max(12.0f, std::min(window.x, window.y) / 28);
    const float margin = size / 2;
    const TextOptions style{.size = size, .align = TextAlign::center, .wrap = window.x - 4 * margin};
    const auto own = strings_of(assets).find(assets.language(), hash_name(wording.key));
    const std::string_view words = own ? own->text : wording.english;
    const Vec2 box = assets.measure(words, style) + Vec2{2 * margin, 2 * margin};
    paint_in_pixels(list, assets, [&](Painter& painter) {
        painter.rect({(window.x - box.x) / 2, top + margin, box.x, box.y}, {.color = color, .corner = margin / 2});
        painter.text({window.x / 2, top + 2 * margin}, words, style);
    });
    return top + margin + box.y;
}

}  // namespace

void NoticeBoard::post(Notice notice) {
    if (const auto shown = std::ranges::find(posted_, notice, &Posted::notice); shown != posted_.end()) {
        shown->left = notice_time;
        return;
    }
    log_line("warning: {}", wordings[std::to_underlying(notice)].english);
    posted_.push_back({notice, notice_time});
}

void NoticeBoard::pass(Duration elapsed) {
    for (Posted& posted : posted_) posted.left -= elapsed;
    std::erase_if(posted_, [](const Posted& posted) { return posted.left <= Duration{}; });
}

void NoticeBoard::draw(DrawList& list, const Catalog& assets) const {
    float top = 0;
    for (const Posted& posted : posted_)
        top = draw_notice(list, assets, wordings[std::to_underlying(posted.notice)], top, rgb(0x7A1F1F));
}

void draw_status(DrawList& list, const Catalog& assets, std::string_view key, std::string_view english) {
    draw_notice(list, assets, {key, english}, 0.85f * static_cast<float>(list.pixels().y), rgb(0x1E2233));
}

}  // namespace rondo::detail
