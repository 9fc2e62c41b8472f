#include <ctime>
#include <filesystem>

#include <rondo/draw/painter.hpp>
#include <rondo/pak/art_format.hpp>
#include <rondo/pak/pak_writer.hpp>
#include <rondo/render/renderer.hpp>

#include "contender.hpp"

namespace bench {
namespace {

using namespace rondo;

constexpr AssetId ids[picture_count] = {"disc", "disc1", "disc2", "disc3", "disc4", "disc5", "disc6", "disc7"};

// Each picture has an atlas page to itself, so that they really are eight textures.
Art make_art() {
    detail::PakWriter pak;
    for (std::uint16_t page = 0; page < picture_count; ++page) {
        const std::vector<Color> pixels = texels(page);
        detail::ByteWriter out;
        out.put(detail::PageRecord{picture_side, picture_side});
        out.put_bytes(std::as_bytes(std::span(pixels)));
        pak.add(detail::page_kind, format_text("{}", page), out.take());
        out.put(detail::SpriteRecord{page, 0, 0, picture_side, picture_side});
        pak.add(detail::sprite_kind, page == 0 ? "disc" : format_text("disc{}", page), out.take());
    }
    return must(Art::open(must(detail::Pak::open(must(pak.finish()), "the benchmark's pak"))));
}

// The kernel's CPU clock of every renderer's thread. Only one renderer works at a time.
std::vector<clockid_t> render_thread_clocks() {
    std::vector<clockid_t> clocks;
    for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
        char name[16]{};
        const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen((task.path() / "comm").c_str(), "r"),
                                                                   std::fclose);
        if (file && std::fgets(name, sizeof name, file.get()) != nullptr &&
            std::string_view(name) == "rondo-render\n") {
            constexpr unsigned scheduler_time_of_a_thread = 6;
            clocks.push_back(
                static_cast<clockid_t>(~std::stoul(task.path().filename()) << 3 | scheduler_time_of_a_thread));
        }
    }
    RONDO_ASSERT(!clocks.empty(), "the render thread was not found, so its time cannot be counted; run this on Linux");
    return clocks;
}

class WithRondo final : public Ours {
public:
    void draw(const Job& job) override {
        record(job);
        must(renderer_->present(list_));
    }
    void finish() override { renderer_->finish(); }
    render::Picture picture(const Job& job) override {
        record(job);
        return must(renderer_->capture(list_));
    }
    [[nodiscard]] double seconds() const override {
        double total = Contender::seconds();
        for (const clockid_t clock : clocks_) {
            timespec used{};
            RONDO_ASSERT(clock_gettime(clock, &used) == 0,
                         "a render thread has ended; keep every renderer until the last race");
            total += static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) * 1e-9;
        }
        return total;
    }
    void draw_tiles(std::span<const std::uint16_t> cells, int side, Vec2 corner) override {
        Painter c = begin();
        c.camera({.center = (corner + Vec2(screen) / 2) / 2, .zoom = 2});
        c.tiles("disc", {}, cells, side, {.size = {8, 8}});
        must(renderer_->present(list_));
    }
    [[nodiscard]] int draw_calls() const override { return renderer_->stats().draw_calls; }
    [[nodiscard]] std::string gpu_name() const override { return renderer_->gpu_name(); }

private:
    Painter begin() {
        list_.begin(screen, {.view = Rect::between({}, screen)}, colors::black);
        return {list_, art_};
    }
    void record(const Job& job) {
        Painter c = begin();
        if (job.kind == Job::Kind::one_picture) one_picture(c, job.sprites, job.scale);
        if (job.kind == Job::Kind::many_pictures) many_pictures(c, job.sprites);
        if (job.kind == Job::Kind::sorted) sorted(c, job.sprites);
    }

    // Each is a scene's `draw`, which is given its canvas and knows nothing of it.
    [[gnu::noinline]] static void one_picture(Painter& c, std::span<const Sprite> sprites, float scale) {
        for (const Sprite& s : sprites) c.sprite("disc", s.pos, {.angle = s.angle, .scale = scale, .tint = s.tint});
    }
    [[gnu::noinline]] static void many_pictures(Painter& c, std::span<const Sprite> sprites) {
        for (const Sprite& s : sprites) c.sprite(ids[s.picture], s.pos, {.angle = s.angle, .tint = s.tint});
    }
    [[gnu::noinline]] static void sorted(Painter& c, std::span<const Sprite> sprites) {
        for (const Sprite& s : sprites)
            c.sprite("disc", s.pos, {.angle = s.angle, .tint = s.tint, .layer = s.layer, .y_sort = true});
    }

    Art art_ = make_art();
    std::unique_ptr<render::Renderer> renderer_ =
        must(render::Renderer::create(nullptr, art_, {.backend = render::Backend::vulkan}));
    std::vector<clockid_t> clocks_ = render_thread_clocks();
    DrawList list_;
};

}  // namespace

std::unique_ptr<Ours> with_rondo() { return std::make_unique<WithRondo>(); }

}  // namespace bench
