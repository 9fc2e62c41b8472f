#include <algorithm>

#include <rondo/assets/art/art.hpp>
#include <rondo/assets/art/art_contents.hpp>
#include <rondo/pak/art_format.hpp>

namespace rondo {
namespace detail {

bool read_page(ByteReader& reader, std::uint32_t max_side, std::vector<Page>& pages) {
    const auto [width, height] = reader.get<PageRecord>();
    if (width == 0 || height == 0 || width > max_side || height > max_side) return false;
    pages.push_back(
        {{static_cast<int>(width), static_cast<int>(height)}, reader.get_bytes(std::size_t{width} * height * 4)});
    return reader.ok();
}

std::optional<Cut> cut_of(SpriteRecord place, std::span<const Page> pages) {
    const auto [page, x, y, width, height] = place;
    if (page >= pages.size() || width == 0 || height == 0 || x + width > pages[page].size.x ||
        y + height > pages[page].size.y) {
        return {};
    }
    return Cut{.texels = Rect::between(Vec2i{x, y}, Vec2i{x + width, y + height}), .page = static_cast<float>(page)};
}

namespace {

// Where each page of the file is among those that are loaded, or else one of these.
using PagePlaces = std::array<int, max_pages>;
constexpr int no_such_page = -1;
constexpr int page_not_loaded = -2;

Expected<> read_pages(const Pak& pak, std::vector<Page>& pages, PagePlaces& places) {
    places.fill(no_such_page);
    for (std::size_t number = 0; number < places.size(); ++number) {
        const std::string name = format_text("{}", number);
        if (const PakEntry* entry = pak.find(page_kind, name)) {
            places[number] = static_cast<int>(pages.size());
            ByteReader reader(entry->bytes);
            if (!read_page(reader, max_page_side, pages) || reader.remaining() != 0)
                return pak.damaged("an atlas page has the wrong size");
        } else if (pak.group_of(page_kind, name) != nullptr) {
            places[number] = page_not_loaded;
        } else {
            break;
        }
    }
    if (pages.size() != pak.entries(page_kind).size()) return pak.damaged("an atlas page is missing");
    return {};
}

std::optional<Cut> sprite_cut(SpriteRecord record, std::span<const Page> pages, const PagePlaces& places) {
    const int number = record.page & ~SpriteRecord::nearest;
    const bool nearest = number != record.page;
    if (number >= max_pages || places[number] == no_such_page) return {};
    // It has its true size meanwhile, so that nothing in a game moves when the group arrives.
    if (places[number] == page_not_loaded) {
        return Cut{.texels = Rect::between({}, Vec2i{record.width, record.height}), .page = Cut::checkered};
    }
    record.page = static_cast<std::uint16_t>(places[number]);
    std::optional<Cut> cut = cut_of(record, pages);
    if (cut && nearest) cut->page += Cut::nearest;
    return cut;
}

Expected<> read_sprites(const Pak& pak, std::vector<Page>& pages, SpriteTable& table) {
    PagePlaces places{};
    if (auto read = read_pages(pak, pages, places); !read) return read;
    if (pak.entries(sprite_kind).size() > max_sprites) return pak.damaged("it has too many sprites");
    for (const PakEntry& entry : pak.entries(sprite_kind)) {
        std::optional<Cut> cut = sprite_cut(ByteReader(entry.bytes).get<SpriteRecord>(), pages, places);
        if (!cut || entry.bytes.size() != sizeof(SpriteRecord)) {
            return pak.damaged(format_text("the sprite '{}' lies outside its page", entry.name));
        }
        cut->sprite = static_cast<float>(table.cuts.size());
        table.cuts.push_back(*cut);
        table.hashes.push_back(entry.hash);
        table.names.emplace_back(entry.name);
    }
    table.index();
    return {};
}

Expected<> read_shaders(const Pak& pak, std::vector<ShaderCode>& shaders) {
    constexpr std::uint32_t spirv_magic = 0x07230203;
    if (pak.entries(shader_kind).size() > max_shaders) return pak.damaged("it has too many shaders");
    for (const PakEntry& entry : pak.entries(shader_kind)) {
        ByteReader reader(entry.bytes);
        const auto [interface_id, words] = reader.get<ShaderRecord>();
        const ByteView code = reader.get_bytes(std::min(words, Pak::max_size) * 4);
        if (ByteReader(code).get<std::uint32_t>() != spirv_magic) {
            return pak.damaged(format_text("the shader '{}' has no code", entry.name));
        }
        const std::span spirv(reinterpret_cast<const std::uint32_t*>(code.data()), code.size() / 4);
        shaders.push_back({entry.hash, entry.name, text_of(reader.get_bytes(reader.remaining())), spirv, interface_id});
    }
    return {};
}

}  // namespace

std::uint32_t ArtContents::sprite_row(HashedName name) const {
    const std::uint32_t row = sprites->find(pak.present_name(sprite_kind, name).hash);
    if (row == SpriteTable::placeholder) missing.report("sprite", name, ".png");
    return row;
}

Program ArtContents::program(HashedName shader) const {
    shader = pak.present_name(shader_kind, shader);
    const auto found = std::ranges::lower_bound(shaders, shader.hash, {}, &ShaderCode::hash);
    if (found != shaders.end() && found->hash == shader.hash) {
        return static_cast<Program>(static_cast<int>(Program::first_custom) + (found - shaders.begin()));
    }
    missing.report("shader", shader, ".glsl");
    return Program::plain;
}

}  // namespace detail

Art::Art() : Art(*open({})) {}

Expected<Art> Art::open(const detail::Pak& pak) {
    const auto contents = std::make_shared<detail::ArtContents>();
    const auto table = std::make_shared<detail::SpriteTable>();
    contents->pak = pak;
    contents->missing = pak.missing();
    contents->sprites = table;
    table->source = pak.identity();
    if (auto read = detail::read_sprites(pak, contents->pages, *table); !read) return fail(read.error());
    if (auto read = detail::read_shaders(pak, contents->shaders); !read) return fail(read.error());
    if (auto read = detail::read_fonts(pak, *contents, table->cuts); !read) return fail(read.error());
    if (auto read = detail::read_sheets(pak, contents->sheets); !read) return fail(read.error());
    return Art(contents);
}

bool Art::has_sprite(HashedName name) const {
    name = contents_->pak.present_name(detail::sprite_kind, name);
    return contents_->sprites->find(name.hash) != detail::SpriteTable::placeholder;
}

Vec2i Art::sprite_size(HashedName name) const {
    const Rect texels = contents_->sprites->cuts[contents_->sprite_row(name)].texels;
    return {static_cast<int>(texels.w), static_cast<int>(texels.h)};
}

const detail::ArtContents& detail::contents_of(const Art& art) { return *art.contents_; }

Vec2 Art::measure_text(std::string_view format, fmt::format_args values, const TextOptions& options) const {
    if (!values.get(0)) return contents_->lay_out(format, options).measure(options.line_spacing);
    const std::string text = detail::vformat_text(format, values);
    return contents_->lay_out(text, options).measure(options.line_spacing);
}

}  // namespace rondo
