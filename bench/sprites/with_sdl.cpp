#include <cmath>

#include <SDL3/SDL.h>

#include <rondo/platform/sdl/subsystem.hpp>

#include "contender.hpp"

namespace bench {
namespace {

using namespace rondo;

template <class T>
T checked(T result) {
    if (!result) exit_with({format_text("SDL failed: {}", SDL_GetError())});
    return result;
}

class WithSdl final : public Contender {
public:
    explicit WithSdl(SdlCalls calls) : calls_(calls) {
        SDL_SetRenderTarget(renderer_.get(), checked(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32,
                                                                       SDL_TEXTUREACCESS_TARGET, screen.x, screen.y)));
        SDL_UpdateTexture(texture_, nullptr, texels(0).data(), picture_side * sizeof(Color));
        SDL_SetTextureBlendMode(texture_, SDL_BLENDMODE_BLEND_PREMULTIPLIED);
    }

    void draw(const Job& job) override {
        SDL_Renderer* renderer = renderer_.get();
        SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
        SDL_RenderClear(renderer);
        if (calls_ == SdlCalls::one_a_sprite) draw_each(job);
        if (calls_ == SdlCalls::one_a_frame) draw_batch(job);
        checked(SDL_FlushRenderer(renderer));
    }
    void finish() override {
        const SDL_Rect one{0, 0, 1, 1};
        SDL_DestroySurface(checked(SDL_RenderReadPixels(renderer_.get(), &one)));
    }
    render::Picture picture(const Job& job) override {
        draw(job);
        SDL_Surface* read = checked(SDL_RenderReadPixels(renderer_.get(), nullptr));
        render::Picture picture{screen, std::vector<Color>(std::size_t{screen.x} * screen.y)};
        checked(SDL_ConvertPixels(screen.x, screen.y, read->format, read->pixels, read->pitch, SDL_PIXELFORMAT_RGBA32,
                                  picture.pixels.data(), screen.x * sizeof(Color)));
        SDL_DestroySurface(read);
        return picture;
    }

private:
    void draw_each(const Job& job) {
        const float side = picture_side * job.scale;
        for (const Sprite& s : job.sprites) {
            const SDL_FRect place{s.pos.x - side / 2, s.pos.y - side / 2, side, side};
            SDL_SetTextureColorMod(texture_, s.tint.r, s.tint.g, s.tint.b);
            SDL_RenderTextureRotated(renderer_.get(), texture_, nullptr, &place, s.angle * (180 / pi), nullptr,
                                     SDL_FLIP_NONE);
        }
    }

    // The indices and the texture coordinates never change, so only the corners and their colours are written.
    void draw_batch(const Job& job) {
        while (vertices_.size() < 4 * job.sprites.size()) {
            for (const int corner : {0, 1, 2, 0, 2, 3}) indices_.push_back(static_cast<int>(vertices_.size()) + corner);
            for (const SDL_FPoint uv : {SDL_FPoint{0, 0}, {1, 0}, {1, 1}, {0, 1}})
                vertices_.push_back({.tex_coord = uv});
        }
        const float half = picture_side * job.scale / 2;
        SDL_Vertex* out = vertices_.data();
        for (const Sprite& s : job.sprites) {
            const Vec2 across = Vec2{std::cos(s.angle), std::sin(s.angle)} * half;
            const Vec2 down{-across.y, across.x};
            const auto channel = [](std::uint8_t value) { return static_cast<float>(value) * (1.0f / 255); };
            const SDL_FColor color{channel(s.tint.r), channel(s.tint.g), channel(s.tint.b), 1};
            for (const Vec2 corner : {-across - down, across - down, across + down, down - across}) {
                out->position = {s.pos.x + corner.x, s.pos.y + corner.y};
                out++->color = color;
            }
        }
        const auto count = static_cast<int>(job.sprites.size());
        checked(SDL_RenderGeometry(renderer_.get(), texture_, vertices_.data(), 4 * count, indices_.data(), 6 * count));
    }

    SdlCalls calls_;
    std::vector<SDL_Vertex> vertices_;
    std::vector<int> indices_;
    platform::SdlSubsystem video_ = must(platform::SdlSubsystem::start(SDL_INIT_VIDEO));
    std::shared_ptr<SDL_Renderer> renderer_{checked(SDL_CreateGPURenderer(nullptr, nullptr)), SDL_DestroyRenderer};
    SDL_Texture* texture_ = checked(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                                      picture_side, picture_side));
};

}  // namespace

std::unique_ptr<Contender> with_sdl(SdlCalls calls) {
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
    return std::make_unique<WithSdl>(calls);
}

}  // namespace bench
