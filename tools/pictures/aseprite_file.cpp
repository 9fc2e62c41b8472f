#include "pictures/aseprite_file.hpp"

#include <algorithm>

namespace rondo::cook::aseprite {
namespace {

constexpr std::uint16_t file_magic = 0xA5E0;
constexpr std::uint16_t frame_magic = 0xF1FA;
constexpr int max_group_depth = 64;
constexpr std::size_t max_cels = 1'000'000;

std::unexpected<Error> damaged(std::string_view cause) {
    return fail("is a damaged Aseprite file ({}); save it again", cause);
}

std::unexpected<Error> too_new(std::string_view what, int number) {
    return fail("has {} number {}, which Aseprite 1.3 does not; export it as a sprite sheet", what, number);
}

// The specification's names for its types.
struct Fields : detail::ByteReader {
    using ByteReader::ByteReader;

    std::uint8_t byte() { return get<std::uint8_t>(); }
    std::uint16_t word() { return get<std::uint16_t>(); }
    std::uint32_t dword() { return get<std::uint32_t>(); }
    std::string string() { return std::string(text_of(get_bytes(word()))); }
    Vec2i size() { return {word(), word()}; }
    Vec2 point() { return Vec2i{get<std::int32_t>(), get<std::int32_t>()}; }
    Rect rect() {
        const Vec2 corner = point();
        return Rect::between({}, point()).moved(corner);
    }
    void skip(std::uint64_t count) { get_bytes(count); }
    ByteView rest() { return get_bytes(remaining()); }
};

class Parser {
public:
    Expected<File> read(ByteView bytes) {
        Fields all(bytes);
        Fields header(all.get_bytes(128));
        header.skip(6);
        const int frames = header.word();
        const Vec2i size = header.size();
        const int depth = header.word();
        const std::uint32_t flags = header.dword();
        usual_milliseconds_ = header.word();
        header.skip(8);
        file_.clear_index = header.byte();
        if (!header.ok()) return damaged("it is cut short");
        if (depth != 8 && depth != 16 && depth != 32) return damaged("it has an unknown colour mode");
        if (frames == 0) return damaged("it has no frames");
        if (const auto fits = picture_size(size.x, size.y); !fits) return fail(fits.error());

        file_.sheet.size = size;
        file_.bytes_per_pixel = depth / 8;
        has_opacity_ = (flags & 1) != 0;
        file_.groups_blend = (flags & 2) != 0;
        file_.palettes.emplace_back().fill(colors::clear);
        for (int i = 0; i < frames; ++i) {
            if (const auto read = read_frame(Fields(all.get_bytes(all.dword() - 4ULL))); !read)
                return fail(read.error());
        }
        // Deleting frames can leave a tag past the end.
        for (detail::SheetTag& tag : file_.sheet.tags) {
            tag.last = std::min(tag.last, frames - 1);
            tag.first = std::min(tag.first, tag.last);
        }
        return std::move(file_);
    }

private:
    Expected<> read_frame(Fields in) {
        const std::uint16_t magic = in.word();
        const std::uint16_t old_count = in.word();
        const int milliseconds = in.word();
        in.skip(2);
        const std::uint32_t count = in.dword();
        if (!in.ok()) return damaged("it is cut short");
        if (magic != frame_magic) return damaged("a frame is not where it should be");
        file_.sheet.lengths.push_back(1_ms * std::max(milliseconds > 0 ? milliseconds : usual_milliseconds_, 1));
        file_.frames.push_back({.palette = file_.palettes.size() - 1});

        std::uint16_t previous = 0;
        for (std::uint32_t left = count > 0 ? count : old_count; left > 0; --left) {
            Fields chunk(in.get_bytes(in.dword() - 4ULL));
            const std::uint16_t type = chunk.word();
            const Expected<> read = read_chunk(type, previous, chunk);
            if (!chunk.ok()) return damaged("a chunk is cut short");
            if (!read) return read;
            previous = type;
        }
        return {};
    }

    Expected<> read_chunk(std::uint16_t type, std::uint16_t previous, Fields& in) {
        constexpr std::uint16_t slice = 0x2022;
        if (type == 0x2004) return read_layer(in);
        if (type == 0x2005) return read_cel(in);
        if (type == 0x2018) return read_tags(in);
        if (type == 0x2023) return read_tileset(in);
        if (type == slice) read_slice(in);
        if (type == 0x2019) read_palette(in);
        if ((type == 0x0004 || type == 0x0011) && !has_new_palette_) read_old_palette(in, type == 0x0004 ? 255 : 63);
        if (type == 0x2020 && previous == slice && (in.dword() & 1) != 0) file_.sheet.slices.back().text = in.string();
        return {};
    }

    Expected<> read_layer(Fields& in) {
        const int flags = in.word();
        Layer layer{.kind = static_cast<Layer::Kind>(in.word()), .depth = in.word(), .background = (flags & 8) != 0};
        in.skip(4);
        const auto mode = static_cast<Mode>(in.word());
        const int opacity = in.byte();
        in.skip(3);
        layer.name = in.string();
        if (layer.kind == Layer::Kind::tiles) layer.tileset = in.dword();
        if (layer.kind > Layer::Kind::tiles) return too_new("layer type", static_cast<int>(layer.kind));
        if (layer.kind == Layer::Kind::group ? file_.groups_blend : !layer.background) {
            if (mode > Mode::divide) return too_new("blend mode", static_cast<int>(mode));
            layer.mode = mode;
            if (has_opacity_) layer.opacity = opacity;
        }

        if (layer.depth > max_group_depth) return fail("nests groups deeper than {}; flatten some", max_group_depth);
        if (layer.depth > std::ssize(groups_)) return damaged("a layer is in no group");
        if (file_.layers.size() > 0xFFFF) return damaged("it has too many layers");
        groups_.resize(layer.depth);
        if (!groups_.empty()) layer.parent = groups_.back();
        layer.shown = (flags & 1) != 0 && (flags & 64) == 0 && (groups_.empty() || file_.layers[layer.parent].shown);
        if (layer.kind == Layer::Kind::group) groups_.push_back(static_cast<int>(file_.layers.size()));
        file_.layers.push_back(std::move(layer));
        return {};
    }

    Expected<> read_cel(Fields& in) {
        enum Type : std::uint16_t { raw, linked, deflated, tiles };
        const int layer = in.word();
        Cel cel{.corner = {in.get<std::int16_t>(), in.get<std::int16_t>()}, .opacity = in.byte()};
        const int type = in.word();
        cel.z = in.get<std::int16_t>();
        in.skip(5);
        if (type > tiles) return too_new("cel type", type);
        if (layer >= std::ssize(file_.layers)) return damaged("a cel is on no layer");
        if (++cels_ > max_cels) return fail("has more than {} cels; split it", max_cels);

        if (type == linked) {
            const std::size_t frame = in.word();
            if (frame >= file_.frames.size() || !file_.frames[frame].cels.contains(layer)) {
                return damaged("a cel links to nothing");
            }
            cel.image = file_.frames[frame].cels[layer].image;
            cel.masks = file_.frames[frame].cels[layer].masks;
        } else {
            if (file_.layers[layer].kind != (type == tiles ? Layer::Kind::tiles : Layer::Kind::pixels)) {
                return damaged("a cel does not suit its layer");
            }
            const Vec2i size = in.size();
            if (type == tiles) {
                if (const int bits = in.word(); bits != 32) return too_new("tile size", bits);
                cel.masks = in.get<TileMasks>();
                in.skip(10);
            }
            cel.image = {size, in.rest(), type != raw};
        }
        file_.frames.back().cels[layer] = cel;
        return {};
    }

    Expected<> read_tags(Fields& in) {
        const int count = in.word();
        in.skip(8);
        for (int i = 0; i < count && in.ok(); ++i) {
            detail::SheetTag tag{.first = in.word(),
                                 .last = in.word(),
                                 .order = static_cast<detail::PlayOrder>(in.byte()),
                                 .plays = in.word()};
            in.skip(10);
            tag.name = in.string();
            if (tag.order > detail::PlayOrder::ping_pong_reverse)
                return too_new("direction", static_cast<int>(tag.order));
            file_.sheet.tags.push_back(std::move(tag));
        }
        return {};
    }

    Expected<> read_tileset(Fields& in) {
        const std::uint32_t id = in.dword();
        const std::uint32_t flags = in.dword();
        const std::int64_t count = in.dword();
        Tileset set{.tile_size = in.size(), .first_is_empty = (flags & 4) != 0};
        in.skip(16);
        in.string();
        if ((flags & 1) != 0) in.skip(8);
        const std::int64_t height = count * set.tile_size.y;
        if (set.tile_size.x == 0 || set.tile_size.y == 0 || height > 0x7FFF'FFFF) {
            return damaged("a tileset has an impossible size");
        }
        if ((flags & 2) != 0) set.tiles = {{set.tile_size.x, static_cast<int>(height)}, in.get_bytes(in.dword())};
        file_.tilesets[id] = set;
        return {};
    }

    void read_slice(Fields& in) {
        const std::uint32_t keys = in.dword();
        const std::uint32_t flags = in.dword();
        in.skip(4);
        detail::SheetSlice& slice = file_.sheet.slices.emplace_back(in.string());
        for (std::uint32_t i = 0; i < keys && in.ok(); ++i) {
            detail::SliceKey& key = slice.keys.emplace_back(static_cast<int>(std::min(in.dword(), 0xFFFFU)));
            key.bounds = in.rect();
            if ((flags & 1) != 0) key.center = in.rect();
            if ((flags & 2) != 0) key.pivot = in.point();
        }
    }

    // A palette holds from its frame on.
    Palette& palette() {
        Frame& frame = file_.frames.back();
        if (file_.frames.size() > 1 && frame.palette == file_.frames.end()[-2].palette) {
            frame.palette = file_.palettes.size();
            file_.palettes.push_back(file_.palettes.back());
        }
        return file_.palettes.back();
    }

    void read_palette(Fields& in) {
        has_new_palette_ = true;
        in.skip(4);
        const std::uint32_t first = in.dword();
        const std::uint32_t last = in.dword();
        in.skip(8);
        for (std::uint32_t i = first; i <= std::min(last, 255U); ++i) {
            const bool named = (in.word() & 1) != 0;
            palette()[i] = in.get<Color>();
            if (named) in.string();
        }
    }

    void read_old_palette(Fields& in, int brightest) {
        const auto level = [&] { return static_cast<std::uint8_t>(std::min(in.byte() * 255 / brightest, 255)); };
        int index = 0;
        for (int packets = in.word(); packets > 0 && in.ok(); --packets) {
            index += in.byte();
            const int count = in.byte();
            for (const int end = index + (count > 0 ? count : 256); index < end; ++index) {
                const Color color{level(), level(), level()};
                if (index < 256) palette()[index] = color;
            }
        }
    }

    File file_;
    std::vector<int> groups_;  // that the next layer may be in, from the outermost
    std::size_t cels_ = 0;
    int usual_milliseconds_ = 0;
    bool has_opacity_ = false;
    bool has_new_palette_ = false;
};

}  // namespace

bool has_signature(ByteView bytes) {
    Fields in(bytes);
    in.skip(4);
    return in.word() == file_magic;
}

Expected<File> parse(ByteView bytes) { return Parser().read(bytes); }

}  // namespace rondo::cook::aseprite
