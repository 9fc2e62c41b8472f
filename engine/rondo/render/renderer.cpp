#include <algorithm>
#include <thread>
#include <utility>

#include <rondo/pak/art_format.hpp>
#include <rondo/platform/target.hpp>
#include <rondo/render/batcher.hpp>
#include <rondo/render/device.hpp>
#include <rondo/render/render_thread.hpp>
#include <rondo/render/renderer.hpp>
#include <rondo/render/shader_text.hpp>

namespace rondo::render {
namespace {

static_assert(detail::max_pages + 2 <= 1024, "`pack` in shaders/vertex.glsl has ten bits for a page");

// A GPU that is being reset can take seconds to come back.
constexpr int max_restarts_in_a_row = 25;
constexpr std::chrono::milliseconds restart_pause{200};
constexpr std::chrono::milliseconds hidden_frame{16};
// A frame with no more quads is planned in a fraction of a millisecond, so it is shown at once. A larger one is planned
// on the render thread while the game goes on, and shown by the next call.
constexpr std::uint32_t light_frame = 4096;

Color straightened(Color color) {
    if (color.a == 255) return color;
    // Added light can be brighter than its alpha allows, and straight alpha cannot say so.
    const int alpha = std::max({color.a, color.r, color.g, color.b});
    if (alpha == 0) return color;
    const auto channel = [alpha](int value) { return static_cast<std::uint8_t>((value * 255 + alpha / 2) / alpha); };
    return {channel(color.r), channel(color.g), channel(color.b), static_cast<std::uint8_t>(alpha)};
}

Expected<> check_shaders(const Art& art) {
    for (const detail::ShaderCode& shader : detail::contents_of(art).shaders) {
        if (shader.interface_id == shader_interface) continue;
        return fail("{}: the shader '{}' was cooked for another version of Rondo; cook the assets again",
                    detail::contents_of(art).pak.path(), shader.name);
    }
    return {};
}

Expected<std::unique_ptr<Device>> make_device([[maybe_unused]] Backend backend, const DeviceSetup& setup) {
    if constexpr (!platform::in_browser) {
        if (backend == Backend::vulkan) return make_vulkan_device(setup);
    }
    return make_gles_device(setup);
}

bool same_entries(const Art& a, const Art& b, detail::PakKind kind) {
    const auto key = [](const detail::PakEntry& entry) { return std::pair(entry.hash, entry.checksum); };
    return std::ranges::equal(detail::contents_of(a).pak.entries(kind), detail::contents_of(b).pak.entries(kind), {},
                              key, key);
}

}  // namespace

PageStack::PageStack(std::vector<detail::Page> all) : pages(std::move(all)) {
    static constexpr std::byte blank[4]{};
    if (pages.empty()) pages.push_back({{1, 1}, blank});
    for (const detail::Page& page : pages) size = {std::max(size.x, page.size.x), std::max(size.y, page.size.y)};
}

struct Renderer::Impl {
    platform::Surface* surface;
    Art art;
    bool vsync;

    std::unique_ptr<Device> device{};
    std::string gpu_name{};
    Batcher batcher{};
    std::shared_ptr<detail::GlyphAtlas> glyph_atlas{};  // made when it is first needed
    DrawList frame{};
    RenderStats stats{};
    Expected<> status{};
    int restarts_in_a_row = 0;
    std::uint32_t most_quads = 0;
    bool unshown = false;
    RenderThread thread{[](void* impl) { static_cast<Impl*>(impl)->prepare_frame(); }, this};

    // `built_in` takes the first page of glyphs, which the result borrows.
    [[nodiscard]] DeviceSetup describe(Bytes* built_in) const {
        const detail::ArtContents& contents = detail::contents_of(art);
        std::vector<detail::Page> glyphs;
        if (built_in != nullptr) {
            *built_in = detail::built_in_glyph_page();
            glyphs.push_back({{detail::glyph_page_side, detail::glyph_page_side}, *built_in});
            glyphs.insert(glyphs.end(), contents.glyph_pages.begin(), contents.glyph_pages.end());
            for (std::size_t i = 0; glyph_atlas && i < glyph_atlas->pages.size(); ++i)
                glyphs.push_back({glyphs[0].size, glyph_atlas->pages[i].texels});
        }
        return {.surface = surface,
                .vsync = vsync,
                .atlas = PageStack(contents.pages),
                .glyphs = PageStack(std::move(glyphs)),
                .cuts = contents.sprites->cuts,
                .shaders = contents.shaders,
                .keep_glyphs = built_in == nullptr};
    }

    Expected<> start(Backend backend) {
        Bytes built_in;
        const DeviceSetup setup = describe(&built_in);
        auto made = make_device(backend, setup);
        if (!made) return fail(made.error());
        device = std::move(*made);
        gpu_name = device->name();
        stats.backend = backend;
        return {};
    }

    // A GPU that has only OpenGL is far faster than Vulkan on the CPU.
    Expected<> prefer_hardware() {
        if constexpr (!platform::in_browser) {
            if (stats.backend != Backend::vulkan || !device->software() || !has_hardware_gles()) return {};
            device.reset();
            if (start(Backend::gles) && !device->software()) return {};
            device.reset();  // that GPU cannot draw in this window
            return start(Backend::vulkan);
        }
        return {};
    }

    // Waits for the last frame, and shows it. Only this thread may: the window is its own.
    void show_frame() {
        thread.wait();
        if (!std::exchange(unshown, false) || !status) return;
        status = device->present();
        if (status) restarts_in_a_row = 0;
    }

    // Shows the last frame, and replaces the device if that lost it.
    Expected<> settle() {
        show_frame();
        while (!status && (!device || device->lost()) && restarts_in_a_row < max_restarts_in_a_row) {
            if (restarts_in_a_row++ == 0) {
                log_line("warning: {}; starting the GPU again", status.error().message);
            } else {
                std::this_thread::sleep_for(restart_pause);
            }
            frame = {};
            batcher.forget();
            device.reset();
            status = start(stats.backend);
            if (status) ++stats.restarts;
        }
        if (!status) return fail("drawing failed: {}; update the graphics driver", status.error().message);
        return {};
    }

    [[nodiscard]] Expected<> check(const DrawList& list) const {
        const auto& table = detail::drawing_of(list).sprites;
        const auto& own = detail::contents_of(art).sprites;
        RONDO_ASSERT(detail::drawing_of(list).groups.empty() || table == own || table->source == own->source,
                     "this draw list was painted with other art than the renderer's; give both the same Art");
        const auto [width, height] = list.pixels();
        if (std::max(width, height) <= device->max_side()) return {};
        return fail("a picture of {}x{} is too large for {}; keep each side within {}", width, height, gpu_name,
                    device->max_side());
    }

    // Draws the glyphs that no frame has shown before, and sends them to the GPU.
    Expected<> place_glyphs(DrawList& list) {
        detail::Drawing& drawing = detail::drawing_of(list);
        if (drawing.glyphs.empty()) return {};
        const detail::ArtContents& contents = detail::contents_of(art);
        if (!glyph_atlas) glyph_atlas = contents.shaper->make_atlas();
        const std::size_t had = glyph_atlas->pages.size();
        int layer = 1 + static_cast<int>(contents.glyph_pages.size());
        glyph_atlas->place(drawing, layer);

        const bool grew = glyph_atlas->pages.size() != had;
        Expected<> sent;
        for (detail::GlyphAtlas::Sheet& page : glyph_atlas->pages) {
            constexpr std::size_t row = detail::glyph_page_side * sizeof(Color);
            const int end = std::exchange(page.end_changed, 0);
            if (end > 0 && !grew && sent)
                sent = device->write_glyphs(layer, page.first_changed,
                                            ByteView(page.texels).first(end * row).subspan(page.first_changed * row));
            ++layer;
        }
        if (!grew) return sent;
        Bytes built_in;
        DeviceSetup setup = describe(&built_in);
        setup.keep_atlas = setup.keep_shaders = true;
        return device->set_art(setup);
    }

    const Plan& plan(DrawList& list) {
        const Plan& plan = batcher.plan(detail::drawing_of(list), *device);
        stats.draw_calls = static_cast<int>(plan.draws.size());
        stats.passes = static_cast<int>(plan.passes.size());
        stats.quads = static_cast<int>(plan.recorded.size());
        stats.chunks_uploaded = static_cast<int>(plan.uploads.size());
        return plan;
    }

    void prepare_frame() { status = device->prepare(plan(frame)); }

    void draw_frame() {
        unshown = true;
        if (platform::in_browser || detail::drawing_of(frame).quads.size() <= light_frame) {
            prepare_frame();
            show_frame();
        } else {
            thread.start();
        }
    }
};

Renderer::Renderer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Renderer::~Renderer() = default;

Expected<std::unique_ptr<Renderer>> Renderer::create(platform::Surface* surface, const Art& art,
                                                     const RendererOptions& options) {
    if (const Expected<> fresh = check_shaders(art); !fresh) return fail(fresh.error());
    auto impl = std::make_unique<Impl>(surface, art, options.vsync);
    const bool gles = options.backend == Backend::gles || platform::in_browser;
    if (const Expected<> first = impl->start(gles ? Backend::gles : Backend::vulkan); !first) {
        const std::string& why = first.error().message;
        if (platform::in_browser) return fail("WebGL 2 could not start ({}); update the browser", why);
        const char* open_gl = platform::on_windows ? "OpenGL 3.3" : "OpenGL ES 3";
        if (options.backend != Backend::automatic) {
            return fail("{} could not start ({}); install a graphics driver that has it, or use --renderer {}",
                        gles ? open_gl : "Vulkan", why, gles ? "vulkan" : "gles");
        }
        if (const Expected<> second = impl->start(Backend::gles); !second) {
            return fail("neither Vulkan ({}) nor {} ({}) could start; install a graphics driver", why, open_gl,
                        second.error().message);
        }
        log_line("note: Vulkan could not start ({}), so {} draws instead", why,
                 platform::on_windows ? "OpenGL" : "OpenGL ES");
    }
    if (options.backend == Backend::automatic) {
        if (const Expected<> best = impl->prefer_hardware(); !best) return fail(best.error());
    }
    return std::make_unique<Renderer>(std::move(impl));
}

void Renderer::set_art(const Art& art) {
    Impl& impl = *impl_;
    if (&detail::contents_of(art) == &detail::contents_of(impl.art)) return;
    impl.show_frame();
    const Art old = std::exchange(impl.art, art);
    // A lost device is about to be started again, with this art.
    if (!impl.status) return;
    Bytes built_in;
    DeviceSetup setup = impl.describe(same_entries(old, art, detail::font_kind) ? nullptr : &built_in);
    setup.keep_atlas = same_entries(old, art, detail::page_kind);
    setup.keep_shaders = same_entries(old, art, detail::shader_kind);
    impl.status = check_shaders(art).and_then([&] { return impl.device->set_art(setup); });
}

Expected<> Renderer::present(DrawList& list) {
    Impl& impl = *impl_;
    if (auto settled = impl.settle(); !settled) return settled;
    if (auto checked = impl.check(list); !checked) return checked;

    impl.status = impl.place_glyphs(list);
    if (auto settled = impl.settle(); !settled) return settled;

    // Waiting for the display here, and not on the other thread, keeps that thread from adding a frame of lag.
    const Vec2i pixels = list.pixels();
    const Expected<bool> ready = pixels.x > 0 && pixels.y > 0 ? impl.device->acquire() : false;
    if (ready.value_or(false)) {
        std::swap(list, impl.frame);
        impl.most_quads = std::max(impl.most_quads, detail::drawing_of(impl.frame).quads.size());
        impl.device->lend(detail::drawing_of(list).quads, impl.most_quads);
        list.begin(pixels, impl.frame.fit(), impl.frame.background());
        impl.draw_frame();
        return {};
    }
    list.begin(pixels, list.fit(), list.background());
    if (!ready) {
        impl.status = fail(ready.error());
        return impl.settle();
    }
    if (impl.vsync) std::this_thread::sleep_for(hidden_frame);
    return {};
}

Expected<Picture> Renderer::capture(DrawList& list) {
    Impl& impl = *impl_;
    Picture picture{list.pixels()};
    if (picture.size.x <= 0 || picture.size.y <= 0) {
        return fail("a picture of {}x{} has no pixels; give it a size", picture.size.x, picture.size.y);
    }
    do {
        if (auto settled = impl.settle(); !settled) return fail(settled.error());
        if (auto checked = impl.check(list); !checked) return fail(checked.error());
        picture.pixels.resize(static_cast<std::size_t>(picture.size.x) * picture.size.y);
        const std::size_t rows = detail::drawing_of(list).rows.size();
        impl.status = impl.place_glyphs(list);
        if (impl.status) impl.status = impl.device->capture(impl.plan(list), picture.pixels);
        detail::drawing_of(list).rows.resize(rows);
    } while (!impl.status);
    impl.restarts_in_a_row = 0;
    for (Color& pixel : picture.pixels) pixel = straightened(pixel);
    return picture;
}

void Renderer::finish() {
    impl_->show_frame();
    if (impl_->status) impl_->device->finish();
}

RenderStats Renderer::stats() const {
    impl_->thread.wait();
    return impl_->stats;
}

std::string Renderer::gpu_name() const { return impl_->gpu_name; }

}  // namespace rondo::render
