#include "rondo/preview_command.hpp"

#include <rondo/app/open_assets.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/render/png.hpp>
#include <rondo/render/renderer.hpp>

#include "cook/link.hpp"
#include "rondo/preview.hpp"

namespace rondo::tool {
namespace {

Expected<Catalog> catalog_of(const cook::Products& products) {
    auto pak = cook::make_pak({&products, 1});
    if (!pak) return fail(pak.error()[0]);
    const auto file = std::make_shared<const Bytes>(*std::move(pak));
    return detail::Pak::open({file, *file, products.source.path, detail::inflate_exactly}).and_then(Catalog::open);
}

// The error leaves the file's name to the caller.
Expected<Preview> preview_of(const cook::Products& products, const Catalog& assets, const PreviewChoice& choice) {
    const std::string_view kind = kind_of(products);
    const std::string& name = products.source.name;
    if (kind == "picture" || kind == "sheet") return preview_picture(assets, name, choice);
    if (kind == "font") return preview_font(assets, name);
    if (kind == "map") return preview_map(products, assets, choice);
    return fail("is not a picture, a font or a map, so there is nothing to draw; see rondo info for what it is");
}

Expected<render::Picture> shoot(const Catalog& assets, const Preview& preview) {
    const auto renderer = render::Renderer::create(nullptr, assets);
    if (!renderer) return fail(renderer.error());
    DrawList list;
    list.begin(preview.size, {.view = Rect::between({}, preview.size)}, colors::clear);
    const detail::ActionMap actions;
    const detail::SharedState shared;
    Canvas canvas({list, assets, actions, shared}, {});
    canvas.sampling(Sampling::nearest);
    preview.draw(canvas);
    return (*renderer)->capture(list);
}

Expected<> write_preview(const PreviewCommand& command) {
    const Expected<cook::Products> products = import_asset(command.file);
    if (!products) return fail(products.error());
    if (Expected<> chosen = check_choice(*products, command.choice); !chosen) return chosen;
    for (const cook::Dependency& read : products->dependencies) {
        std::error_code absent;
        if (!std::filesystem::equivalent(cook::native_path(read.path), cook::native_path(command.output), absent))
            continue;
        return fail("{}: is what the preview is made from; give -o another name", command.output);
    }
    const Expected<Catalog> assets = catalog_of(*products);
    if (!assets) return fail(assets.error());
    const Expected<render::Picture> picture =
        preview_of(*products, *assets, command.choice).and_then([&](const Preview& preview) {
            return shoot(*assets, preview);
        });
    if (!picture) return fail("{}: {}", command.file, picture.error().message);
    return platform::write_file(command.output, render::encode_png(*picture));
}

}  // namespace

int PreviewCommand::run() const { return status_of(write_preview(*this)); }

}  // namespace rondo::tool
