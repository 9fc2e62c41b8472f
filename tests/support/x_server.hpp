#pragma once

#include <rondo/render/picture.hpp>

#include "support/shell.hpp"

namespace test {

/// An X server of this test's own, which DISPLAY names while it lives.
class XServer {
public:
    explicit XServer(rondo::Vec2i size);
    ~XServer();

    /// What its screen shows in the top-left corner.
    [[nodiscard]] rondo::render::Picture screen(rondo::Vec2i size) const;

private:
    TempDir folder_;
    Process server_;
};

}  // namespace test
