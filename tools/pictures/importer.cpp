#include "pictures/importer.hpp"

#include <algorithm>
#include <array>

#include <rondo/state/reflect/reflect.hpp>

#include "pictures/aseprite_file.hpp"
#include "pictures/grid.hpp"
#include "pictures/jpeg_reader.hpp"
#include "pictures/json_sheet.hpp"
#include "pictures/png_reader.hpp"

namespace rondo::cook {
namespace {

// What the manifest may say of a picture.
struct PictureSettings {
    Grid grid;
};

Expected<> import_aseprite(Import& import, ByteView bytes) {
    const Expected<aseprite::File> file = aseprite::parse(bytes);
    if (!file) return import.fail("{}", file.error().message);
    Expected<std::vector<Bitmap>> frames = aseprite::flatten(*file, file->frames.size());
    if (!frames) return import.fail("{}", frames.error().message);
    add_frames(import, {file->sheet, *std::move(frames)});
    import.fact("layers", file->layers.size());
    import.fact("depth", file->bytes_per_pixel * 8);
    return {};
}

Expected<> import_json_sheet(Import& import, ByteView bytes) {
    const Source& source = import.source();
    const Expected<JsonSheet> json = parse_json_sheet(bytes);
    if (!json) return import.fail("{}", json.error().message);
    if (json->tags_count_apart) {
        return import.fail(
            "holds several sprites or layers, and its tags do not say whose frames they count; export each sprite "
            "alone, without Split Layers");
    }
    const std::string namesake = source.name.substr(source.name.rfind('/') + 1) + ".png";
    const Expected<File> image = import.open(source, json->image.empty() ? namesake : json->image);
    if (!image) return fail(image.error());
    import.consume(image->source);
    const Expected<Bitmap> bitmap = decode_picture(image->bytes, max_sheet_side);
    if (!bitmap) return fail("{}: {}", image->source.path, bitmap.error().message);
    Expected<Frames> frames = cut_json_sheet(*bitmap, *json);
    if (!frames) return import.fail("{}", frames.error().message);
    add_frames(import, *std::move(frames));
    return {};
}

Expected<> import_picture(Import& import) {
    const Source& source = import.source();
    const Expected<ByteView> bytes = import.read();
    if (!bytes) return fail(bytes.error());
    if (source.extension == ".json") return import_json_sheet(import, *bytes);
    const Expected<PictureSettings> settings = import.settings<PictureSettings>();
    if (!settings) return fail(settings.error());
    const bool has_grid = import.options().settings.find("grid") != nullptr;
    if (!has_grid && aseprite::has_signature(*bytes) && !is_jpeg(*bytes)) return import_aseprite(import, *bytes);

    Expected<Bitmap> bitmap = decode_picture(*bytes, has_grid ? max_sheet_side : detail::max_page_side);
    if (!bitmap) return import.fail("{}", bitmap.error().message);
    if (is_png(*bytes) && !png_chunk(*bytes, "acTL").empty()) {
        import.note(format_text("{}: is an animated PNG, and only its still picture is used; export a sprite sheet",
                                source.path));
    }
    if (has_grid) {
        Expected<Frames> frames = cut_grid(*bitmap, settings->grid);
        if (!frames) return import.fail("{}", frames.error().message);
        add_frames(import, *std::move(frames));
        return {};
    }
    import.fact("kind", "picture");
    import.fact("width", bitmap->size.x);
    import.fact("height", bitmap->size.y);
    import.add_picture(source.name, *std::move(bitmap));
    return {};
}

}  // namespace

const Importer pictures{
    .takes =
        [](std::string_view extension) {
            constexpr std::array extensions{".png", ".jpg", ".jpeg", ".jfif", ".ase", ".aseprite", ".json"};
            return std::ranges::contains(extensions, extension);
        },
    .run = import_picture,
    .claims = [](const Source& source,
                 ByteView contents) { return source.extension != ".json" || is_json_sheet(contents); },
};

}  // namespace rondo::cook
