#include <algorithm>

#include <rondo/assets/art.hpp>
#include <rondo/assets/art_contents.hpp>
#include <rondo/assets/art_format.hpp>

namespace rondo {
namespace detail {
namespace {

Expected<> read_pages(const Pak& pak, std::vector<Page>& pages) {
    const std::size_t count = pak.entries(page_kind).size();
    if (count > max_pages) return pak.damaged("it has too many atlas pages");
    for (std::size_t number = 0; number < count; ++number) {
        const PakEntry* entry = pak.find(page_kind, format_text("{}", number));
        if (entry == nullptr) return pak.damaged("an atlas page is missing");
        ByteReader reader(entry->bytes);
        const auto [width, height] = reader.get<PageRecord>();
        if (width == 0 || height == 0 || width > max_page_side || height > max_page_side ||
            reader.remaining() != std::size_t{width} * height * 4) {
            return pak.damaged("an atlas page has the wrong size");
        }
        pages.push_back({{static_cast<int>(width), static_cast<int>(height)}, reader.get_bytes(reader.remaining())});
    }
    return {};
}

Expected<> read_sprites(const Pak& pak, std::span<const Page> pages, SpriteTable& table) {
    if (pak.entries(sprite_kind).size() > max_sprites) return pak.damaged("it has too many sprites");
    for (const PakEntry& entry : pak.entries(sprite_kind)) {
        const auto [page, x, y, width, height] = ByteReader(entry.bytes).get<SpriteRecord>();
        if (entry.bytes.size() != sizeof(SpriteRecord) || page >= pages.size() || width == 0 || height == 0 ||
            x + width > pages[page].size.x || y + height > pages[page].size.y) {
            return pak.damaged(format_text("the sprite '{}' lies outside its page", entry.name));
        }
        table.cuts.push_back({.texels = Rect::between(Vec2i{x, y}, Vec2i{x + width, y + height}),
                              .page = static_cast<float>(page),
                              .sprite = static_cast<float>(table.cuts.size())});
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
        const auto [wrapping, words] = reader.get<ShaderRecord>();
        const ByteView code = reader.get_bytes(std::min(words, Pak::max_size) * 4);
        if (ByteReader(code).get<std::uint32_t>() != spirv_magic) {
            return pak.damaged(format_text("the shader '{}' has no code", entry.name));
        }
        const std::span spirv(reinterpret_cast<const std::uint32_t*>(code.data()), code.size() / 4);
        shaders.push_back({entry.hash, entry.name, text_of(reader.get_bytes(reader.remaining())), spirv, wrapping});
    }
    return {};
}

}  // namespace

std::uint32_t ArtContents::sprite_row(HashedName name) const {
    const std::uint32_t row = sprites->find(name.hash);
    if (row == SpriteTable::placeholder) missing.report("sprite", name, ".png");
    return row;
}

Program ArtContents::program(HashedName shader) const {
    const auto found = std::ranges::lower_bound(shaders, shader.hash, {}, &ShaderCode::hash);
    if (found != shaders.end() && found->hash == shader.hash) {
        return static_cast<Program>(static_cast<int>(Program::first_custom) + (found - shaders.begin()));
    }
    missing.report("shader", shader, ".glsl");
    return Program::plain;
}

TextLayout ArtContents::layout(const TextOptions& options) const { return {fonts, fonts.size() - 1, options}; }

}  // namespace detail

Art::Art() : Art(*open({})) {}

Expected<Art> Art::open(const detail::Pak& pak) {
    const auto contents = std::make_shared<detail::ArtContents>();
    const auto table = std::make_shared<detail::SpriteTable>();
    contents->pak = pak;
    contents->sprites = table;
    table->source = pak.identity();
    if (auto read = detail::read_pages(pak, contents->pages); !read) return fail(read.error());
    if (auto read = detail::read_sprites(pak, contents->pages, *table); !read) return fail(read.error());
    if (auto read = detail::read_shaders(pak, contents->shaders); !read) return fail(read.error());
    contents->fonts.push_back(built_in_font(table->cuts));
    return Art(contents);
}

bool Art::has_sprite(HashedName name) const {
    return contents_->sprites->find(name.hash) != detail::SpriteTable::placeholder;
}

Vec2i Art::sprite_size(HashedName name) const {
    const Rect texels = contents_->sprites->cuts[contents_->sprite_row(name)].texels;
    return {static_cast<int>(texels.w), static_cast<int>(texels.h)};
}

Vec2 Art::measure(std::string_view text, const TextOptions& options) const {
    return contents_->layout(options).measure(text);
}

}  // namespace rondo
