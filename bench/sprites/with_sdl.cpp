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
    WithSdl() {
        SDL_SetRenderTarget(renderer_.get(), checked(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32,
                                                                       SDL_TEXTUREACCESS_TARGET, screen.x, screen.y)));
        SDL_UpdateTexture(texture_, nullptr, texels(0).data(), picture_side * sizeof(Color));
        SDL_SetTextureBlendMode(texture_, SDL_BLENDMODE_BLEND_PREMULTIPLIED);
    }

    void draw(const Job& job) override {
        SDL_Renderer* renderer = renderer_.get();
        const float side = picture_side * job.scale;
        SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
        SDL_RenderClear(renderer);
        for (const Sprite& s : job.sprites) {
            const SDL_FRect place{s.pos.x - side / 2, s.pos.y - side / 2, side, side};
            SDL_SetTextureColorMod(texture_, s.tint.r, s.tint.g, s.tint.b);
            SDL_RenderTextureRotated(renderer, texture_, nullptr, &place, s.angle * (180 / pi), nullptr, SDL_FLIP_NONE);
        }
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
    platform::SdlSubsystem video_ = must(platform::SdlSubsystem::start(SDL_INIT_VIDEO));
    std::shared_ptr<SDL_Renderer> renderer_{checked(SDL_CreateGPURenderer(nullptr, nullptr)), SDL_DestroyRenderer};
    SDL_Texture* texture_ = checked(SDL_CreateTexture(renderer_.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                                      picture_side, picture_side));
};

}  // namespace

std::unique_ptr<Contender> with_sdl() {
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
    return std::make_unique<WithSdl>();
}

}  // namespace bench
