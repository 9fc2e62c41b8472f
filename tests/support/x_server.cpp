#include "x_server.hpp"

#include <cstdlib>

#include <unistd.h>

#include <rondo/base/bytes.hpp>
#include <rondo/base/error.hpp>

namespace test {

XServer::XServer(rondo::Vec2i size)
    : server_({"Xvfb", "-displayfd", "1", "-noreset", "-nocursor", "-nolisten", "tcp", "-fbdir", folder_.path(),
               "-screen", "0", rondo::format_text("{}x{}x24", size.x, size.y)}) {
    for (int waited = 0; !server_.out().ends_with('\n'); ++waited) {
        RONDO_ASSERT(waited < 3000, "Xvfb did not start: {}", server_.err());
        usleep(10'000);
    }
    setenv("DISPLAY", (":" + lines_of(server_.out())[0]).c_str(), 1);
    setenv("SDL_VIDEO_DRIVER", "x11", 1);
}

XServer::~XServer() {
    unsetenv("DISPLAY");
    unsetenv("SDL_VIDEO_DRIVER");
}

rondo::render::Picture XServer::screen(rondo::Vec2i size) const {
    // An XWD file: a header of big-endian words, a palette, then rows of blue, green, red and a spare byte.
    const std::string file = content_of(folder_ / "Xvfb_screen0");
    const auto word = [&](std::size_t index) -> std::size_t {
        return std::byteswap(rondo::detail::ByteReader(rondo::bytes_of(file).subspan(index * 4)).get<std::uint32_t>());
    };
    const std::size_t start = word(0) + word(19) * 12;
    const std::size_t stride = word(12);
    rondo::render::Picture picture{size};
    for (int y = 0; y < size.y; ++y) {
        const auto* pixel = reinterpret_cast<const std::uint8_t*>(&file.at(start + y * stride));
        for (int x = 0; x < size.x; ++x, pixel += 4) picture.pixels.push_back({pixel[2], pixel[1], pixel[0]});
    }
    return picture;
}

}  // namespace test
