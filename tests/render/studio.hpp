#pragma once

#include <memory>
#include <string>
#include <vector>

#include <rondo/draw/painter.hpp>
#include <rondo/render/renderer.hpp>

#include "support/print.hpp"

namespace rondo::render {
inline std::ostream& operator<<(std::ostream& out, Backend backend) {
    return out << (backend == Backend::gles ? "gles" : "vulkan");
}
inline std::ostream& operator<<(std::ostream& out, const Picture& picture) { return out << "picture " << picture.size; }
}  // namespace rondo::render

namespace test {

using rondo::render::Backend;
using rondo::render::Picture;

/// A file of an assets folder.
struct Asset {
    std::string file;
    std::string content;

    Asset(std::string name, std::string text) : file(std::move(name)), content(std::move(text)) {}
    /// The picture as `name`.png.
    Asset(const std::string& name, const Picture& picture);
};

/// Cooks files with the real importers. The error is their first.
rondo::Expected<rondo::Art> cook_art(const std::vector<Asset>& assets);

/// A picture of one colour.
Picture filled(rondo::Vec2i size, rondo::Color color);
/// A picture from rows of letters: Red, Green, Blue, Yellow, White, blacK, and `.` for clear.
Picture drawn(const std::vector<std::string>& rows);
/// The other way, with `?` for any other colour.
std::vector<std::string> letters(const Picture& picture);
/// How many pixels have exactly this colour.
int count(const Picture& picture, rondo::Color color);
/// The sum of the red channel, in whole pixels: the area of something white on black.
float ink(const Picture& picture);
/// Writes `name`.png in the folder that RONDO_TEST_PICTURES names, if it does, for a look.
void keep(const Picture& picture, const std::string& name);

/// Matches a colour within `slack` on each channel.
testing::Matcher<rondo::Color> about(rondo::Color color, int slack = 1);

/// Draws offscreen. A suite made with `ON_BOTH_BACKENDS` runs once on each.
class Studio : public testing::TestWithParam<Backend> {
protected:
    /// Starts again with these assets.
    void use(const std::vector<Asset>& assets);
    /// Begins a frame with a pixel for each unit, and gives its first scene's painter.
    rondo::Painter begin(rondo::Vec2i size, rondo::Color background = rondo::colors::black);
    /// The frame's pixels.
    Picture shot();
    rondo::render::Renderer& renderer();

    rondo::Art art;
    rondo::DrawList list;

private:
    std::unique_ptr<rondo::render::Renderer> renderer_;
};

}  // namespace test

#define ON_BOTH_BACKENDS(suite)                                                                      \
    INSTANTIATE_TEST_SUITE_P(On, suite, testing::Values(test::Backend::vulkan, test::Backend::gles), \
                             testing::PrintToStringParamName())
