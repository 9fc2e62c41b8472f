#include <rondo/base/checksum.hpp>

#include "maps/map_builder.hpp"
#include "pictures/picture.hpp"

namespace rondo::cook::maps {
namespace {

std::string keyed_name(std::string name, std::optional<Color> key) {
    return key ? format_text("{}#{:02x}{:02x}{:02x}", name, key->r, key->g, key->b) : std::move(name);
}

std::string name_as_written(const Source& from, std::string_view reference) {
    std::string path = composed(reference);
    for (char& letter : path) letter = letter == '\\' ? '/' : letter;
    if (path.empty() || path.starts_with('/') || path.contains(':')) return path;
    std::filesystem::path file = (native_path(from.name).parent_path() / native_path(path)).lexically_normal();
    // Any other file keeps its extension, as `Catalog::file` wants it.
    constexpr std::string_view cooked =
        ".tmx .tmj .ldtk .json .csv .tsv .png .jpg .jpeg .jfif .ase .aseprite .ttf .otf .ttc .otc .fnt .glsl "
        ".wav .ogg .oga .opus .flac .mp3 .aif .aiff ";
    if (cooked.contains(lower_case(utf8_path(file.extension())) + ' ')) file.replace_extension();
    return utf8_path(file);
}

}  // namespace

void Budget::spend(std::uint64_t amount) {
    if (amount > static_cast<std::uint64_t>(most - used)) refuse(file, "has more than {} {}; split it", most, what);
    used += static_cast<std::int64_t>(amount);
}

const Sprite& ImportContext::picture(const Source& from, std::string_view reference, std::optional<Color> key) {
    const std::string asked = format_text("{}\n{}", from.path, reference);
    if (!resolved_.contains(asked)) resolved_.emplace(asked, checked(import.resolve(from, reference)));
    const Source& file = resolved_.at(asked);
    // With its extension, the name is not that of the file's own sprite, which a manifest may cut up or leave out.
    std::string name = keyed_name(file.file_name(), key);
    if (const auto known = sprites_.find(name); known != sprites_.end()) return known->second;
    return add(std::move(name), file, checked(import.read(file)), key);
}

const Sprite& ImportContext::picture(const Source& from, ByteView contents, std::optional<Color> key) {
    std::string name = keyed_name(format_text("{}#{:016x}", from.file_name(), detail::checksum(contents)), key);
    if (const auto known = sprites_.find(name); known != sprites_.end()) return known->second;
    return add(std::move(name), from, contents, key);
}

const Sprite& ImportContext::add(std::string name, const Source& file, ByteView contents, std::optional<Color> key) {
    // Tiled takes no notice of an Exif orientation, and a map's tiles are the ones that its editor showed.
    Expected<Bitmap> bitmap = decode_as_stored(contents);
    if (!bitmap) refuse(file, "{} (it is a picture of {})", bitmap.error().message, import.source().path);
    pixels_.spend(bitmap->pixels.size());
    if (key) {
        key->a = 255;
        for (Color& pixel : bitmap->pixels) pixel = pixel == *key ? colors::clear : pixel;
    }
    const Sprite& added = sprites_.emplace(name, Sprite{name, bitmap->size}).first->second;
    import.add_picture(std::move(name), *std::move(bitmap));
    return added;
}

const std::string& ImportContext::asset_name(const Source& from, std::string_view reference) {
    const auto [known, added] = asset_names_.try_emplace(format_text("{}\n{}", from.path, reference));
    if (!added || reference.empty()) return known->second;
    if (asset_names_.size() > 4096) refuse(from, "refers to more than 4096 files; split it");
    const Expected<Source> file = import.resolve(from, reference);
    if (!file) import.note(file.error().message);
    return known->second = file ? name_as_written({}, file->file_name()) : name_as_written(from, reference);
}

Document color_value(Color color) {
    return Document::of_text(format_text("#{:02x}{:02x}{:02x}{:02x}", color.r, color.g, color.b, color.a));
}

Document link_value(std::string_view map, std::uint64_t id) {
    return record_of({{"map", Document::of_text(map)}, {"id", {Document::Kind::natural, id}}});
}

}  // namespace rondo::cook::maps
