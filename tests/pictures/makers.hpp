#pragma once

#include <string>
#include <vector>

#include <rondo/assets/catalog.hpp>

#include "cook/importer.hpp"
#include "studio.hpp"

// Small source files, put together from their specifications, and the way from them to a catalogue.
namespace test {

/// Little-endian numbers of 1, 2 and 4 bytes.
std::string u8s(const std::vector<int>& values);
std::string u16s(const std::vector<int>& values);
std::string u32s(const std::vector<std::int64_t>& values);
/// RGBA bytes.
std::string rgba(const std::vector<rondo::Color>& pixels);

namespace ase {

struct Layer {
    int flags = 1;
    int type = 0;
    int depth = 0;
    int mode = 0;
    int opacity = 255;
};

struct Place {
    int layer = 0;
    rondo::Vec2i at{};
    int opacity = 255;
    int z = 0;
};

struct Frame {
    std::vector<std::string> chunks{};
    int milliseconds = 100;
};

struct Tag {
    std::string name;
    int from = 0;
    int to = 0;
    int direction = 0;
    int repeat = 0;
};

struct Header {
    int depth = 32;
    int flags = 1;
    int clear_index = 0;
};

std::string text(const std::string& words);
std::string deflated(const std::string& bytes);
std::string chunk(int type, const std::string& data);
std::string layer(const Layer& layer = {});
/// A cel of any type, with what follows the part that all have.
std::string cel(const Place& place, int type, const std::string& rest);
/// A compressed cel.
std::string cel(const Place& place, rondo::Vec2i size, const std::string& pixels);
std::string tags(const std::vector<Tag>& tags);
std::string file(rondo::Vec2i size, const std::vector<Frame>& frames, const Header& header = {});

}  // namespace ase

/// Imports the first file, with the others beside it. `settings` is what the manifest says of it, as JSON.
rondo::cook::Products imported(const std::vector<Asset>& files, const std::string& settings = "{}");
/// The first error, or "(no error)".
std::string error_of(const rondo::cook::Products& products);
/// One of the pictures, or else a failure.
Picture picture_of(const rondo::cook::Products& products, const std::string& name);
rondo::Catalog catalog_of(const rondo::cook::Products& products);

}  // namespace test
