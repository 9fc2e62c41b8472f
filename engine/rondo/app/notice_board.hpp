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

}  // namespace rondo::detail
