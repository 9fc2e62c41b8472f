#pragma once

#include <vector>

#include <rondo/assets/catalog.hpp>
#include <rondo/frame/draw/draw_list.hpp>
#include <rondo/store/folder/notice.hpp>

namespace rondo::detail {

/// Shows notices over the game for a while each, and logs them. They are no part of its state.
class NoticeBoard {
public:
    /// One that is on show already stays for longer.
    void post(Notice notice);
    /// Counts time for which they could be seen.
    void pass(Duration elapsed);
    /// In the game's language, if its string tables have the key.
    void draw(DrawList& list, const Catalog& assets) const;

private:
    struct Posted {
        Notice notice;
        Duration left;
    };

    std::vector<Posted> posted_;
};

/// Draws a line at the foot of the window: the string tables' for this key, or else the English.
void draw_status(DrawList& list, const Catalog& assets, std::string_view key, std::string_view english);

}  // namespace rondo::detail
