#include <algorithm>
#include <cstddef>

#include <rondo/platform/target.hpp>
#include <rondo/render/device.hpp>
#include <rondo/render/gles/api.hpp>
#include <rondo/render/gles/offscreen_context.hpp>
#include <rondo/render/shader_text.hpp>

namespace rondo::render {
namespace gles {
namespace {

constexpr GLenum context_lost = 0x0507;
constexpr GLenum context_lost_webgl = 0x9242;
constexpr int rows_in_a_line = 1024;  // of a table's texture, as shaders/common.glsl reads it

// The texture units, in the order of `sampler_names`.
enum Unit : GLenum { art_unit = GL_TEXTURE0, frame_unit, glyph_unit, cell_unit, picture_unit };
constexpr const char* sampler_names[] = {"rondo_art", "rondo_frame", "rondo_glyphs", "rondo_cells", "rondo_picture"};

struct GlTexture {
    GLuint handle = 0;
    Vec2i size{};
    int levels = 0;
    GLuint framebuffer = 0;
};

struct Program {
    std::string name;
    std::string source;
    std::string_view variant{};  // see shaders/CMakeLists.txt
    GLuint handle = 0;
    GLint sizes = 0;
    GLint values = 0;
};

// OpenGL tells this only by the renderer's name.
bool is_software(std::string_view renderer) {
    constexpr std::string_view known[] = {"llvmpipe", "softpipe", "Software", "SwiftShader", "Basic Render"};
    return std::ranges::any_of(known, [&](std::string_view name) { return renderer.contains(name); });
}

// The shaders are GLSL ES 3.00, which desktop OpenGL need take only from 4.3 on. Before that they pass for GLSL 3.30.
// The extension is for a game's own shaders, which may call ES's packHalf2x16 and its like.
const char* glsl_header(const GLubyte* gl_version) {
    const std::string_view version = gl_version != nullptr ? reinterpret_cast<const char*>(gl_version) : "";
    if (version.starts_with("OpenGL ES") || version >= "4.3") return "#version 300 es\n";
    return "#version 330 core\n#extension GL_ARB_shading_language_packing : enable\n";
}

// Its objects are not deleted one by one: they go with the context.
class GlesDevice final : public Device, Api {
public:
    GlesDevice(std::unique_ptr<platform::GlContext> context, platform::Surface* window)
        : context_(std::move(context)), window_(window) {}

    Expected<> start(const DeviceSetup& setup);

    [[nodiscard]] std::string name() const override { return name_; }
    [[nodiscard]] bool software() const override { return is_software(name_); }
    [[nodiscard]] int max_side() const override { return max_side_; }
    [[nodiscard]] std::uint32_t max_indexed() const override { return 0; }
    [[nodiscard]] bool lost() const override { return lost_; }
    void lend(QuadBuffer& quads, std::uint32_t) override { quads.clear(); }
    void finish() override {
        if (context_->enter()) glFinish();
        context_->leave();
    }
    Expected<> set_art(const DeviceSetup& setup) override {
        return with_context([&] { return upload_art(setup); });
    }
    Expected<> write_glyphs(int page, int first_row, ByteView rows) override {
        return with_context([&]() -> Expected<> {
            const auto [width, height] = size_of_glyph_rows(rows);
            glActiveTexture(glyph_unit);
            glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, first_row, page, width, height, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                            rows.data());
            return {};
        });
    }
    Expected<bool> acquire() override {
        window_size_ = window_ != nullptr ? window_->pixels() : Vec2i{1, 1};
        return window_size_.x > 0 && window_size_.y > 0;
    }
    // SDL lets only the window's thread make a context current.
    Expected<> prepare(const Plan& plan) override {
        prepared_ = &plan;
        return {};
    }
    Expected<> present() override {
        return with_context([&]() -> Expected<> {
            Expected<> drawn = draw(*prepared_, window_ != nullptr);
            if (drawn && !context_->swap()) return lose();
            return drawn;
        });
    }
    Expected<> capture(const Plan& plan, std::span<Color> pixels) override {
        return with_context([&] {
            return draw(plan, false).transform([&] {
                glReadPixels(0, 0, offscreen_.size.x, offscreen_.size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
            });
        });
    }

private:
    std::unexpected<Error> lose() {
        lost_ = true;
        return fail("the OpenGL context was lost");
    }
    template <class Work>
    Expected<> with_context(Work work);
    Expected<> upload_art(const DeviceSetup& setup);
    void allocate(GlTexture& texture, Unit unit, GLenum format, Vec2i size, int layers, int levels = 1);
    void make_mipmaps(const GlTexture& texture, int layer);
    void upload(GlTexture& texture, Unit unit, const PageStack& stack, int levels);
    void upload(GlTexture& texture, Unit unit, ByteView rows);
    void resize(GlTexture& target, Vec2i size, bool mipmaps);
    Expected<> link(Program& program);
    void point_at(GLuint buffer, std::uint32_t first);
    Expected<> draw(const Plan& plan, bool window);
    Expected<> draw(const Plan& plan, const Pass& pass, bool window);

    std::unique_ptr<platform::GlContext> context_;
    platform::Surface* window_;
    Vec2i window_size_;
    const Plan* prepared_ = nullptr;
    std::string name_;
    GLint max_side_ = 0;
    bool lost_ = false;
    std::vector<Program> programs_;
    GLuint buffers_[2]{};   // the recorded quads, and the arranged ones
    GLuint blitters_[2]{};  // the framebuffers that a mipmap is read from, and drawn in
    GlTexture cuts_, rows_, glyphs_, cells_, atlas_, offscreen_;
    std::vector<GlTexture> targets_;
};

template <class Work>
Expected<> GlesDevice::with_context(Work work) {
    if (!context_->enter()) return lose();
    Expected<> result = work();
    // A browser would wait for its GPU process to answer, and it logs each error by itself.
    const GLenum error = glGetError != nullptr && !platform::in_browser ? glGetError() : GL_NO_ERROR;
    context_->leave();
    if (error == context_lost || error == context_lost_webgl) return lose();
    if (error == GL_OUT_OF_MEMORY) return fail("the GPU ran out of memory");
    if (error != GL_NO_ERROR && result) return fail("OpenGL gave the error {:#x}", error);
    return result;
}

Expected<> GlesDevice::start(const DeviceSetup& setup) {
    programs_.push_back({"built-in", std::string(glsl::plain), "#define RONDO_QUICK\n"});
    for (const std::string_view source : {glsl::light, glsl::bloom, glsl::plain})
        programs_.push_back({"built-in", std::string(source), "#define RONDO_WHOLE_PICTURE\n"});
    return with_context([&]() -> Expected<> {
#define RONDO_LOAD(name, upper)                                                      \
    gl##name = reinterpret_cast<PFNGL##upper##PROC>(RONDO_GL_FIND(*context_, name)); \
    if (gl##name == nullptr) return fail("the driver has no gl" #name);
        RONDO_GL_FUNCTIONS(RONDO_LOAD)
#undef RONDO_LOAD
        const auto* renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
        name_ = renderer != nullptr ? renderer : "OpenGL ES";
        glGetIntegerv(GL_MAX_TEXTURE_SIZE, &max_side_);

        GLuint layout = 0;
        glGenVertexArrays(1, &layout);
        glBindVertexArray(layout);
        glGenBuffers(2, buffers_);
        glGenFramebuffers(2, blitters_);
        for (GLuint attribute = 0; attribute < 4; ++attribute) {
            glEnableVertexAttribArray(attribute);
            glVertexAttribDivisor(attribute, 1);
        }
        glDisable(GL_DITHER);
        glEnable(GL_BLEND);
        glEnable(GL_SCISSOR_TEST);
        return upload_art(setup).and_then([&] { return link(programs_[0]); });
    });
}

Expected<> GlesDevice::upload_art(const DeviceSetup& setup) {
    if (std::max(setup.atlas.size.x, setup.atlas.size.y) > max_side_) {
        return fail("{} takes no picture with a side over {}", name_, max_side_);
    }
    upload(cuts_, art_unit, std::as_bytes(setup.cuts));
    if (!setup.keep_glyphs) upload(glyphs_, glyph_unit, setup.glyphs, 1);
    if (!setup.keep_atlas) upload(atlas_, picture_unit, setup.atlas, mipmap_levels(setup.atlas.size));
    if (setup.keep_shaders) return {};
    for (; programs_.size() > static_cast<std::size_t>(detail::Program::first_custom); programs_.pop_back()) {
        glDeleteProgram(programs_.back().handle);
    }
    for (const detail::ShaderCode& shader : setup.shaders)
        programs_.push_back({std::string(shader.name), std::string(shader.source)});
    return {};
}

// Leaves the new texture bound to `unit`. With no layers it is a plain texture of data, which is never filtered.
void GlesDevice::allocate(GlTexture& texture, Unit unit, GLenum format, Vec2i size, int layers, int levels) {
    const GLenum kind = layers > 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
    glDeleteTextures(1, &texture.handle);
    glGenTextures(1, &texture.handle);
    texture.size = size;
    texture.levels = levels;
    glActiveTexture(unit);
    glBindTexture(kind, texture.handle);
    if (layers > 0) {
        glTexStorage3D(kind, levels, format, size.x, size.y, layers);
    } else {
        glTexStorage2D(kind, 1, format, size.x, size.y);
    }
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, layers > 0 ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST);
    glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, layers > 0 ? GL_LINEAR : GL_NEAREST);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T}) glTexParameteri(kind, axis, GL_CLAMP_TO_EDGE);
}

// Not glGenerateMipmap: its filter is the driver's choice, and it stretches a level whose size is odd.
void GlesDevice::make_mipmaps(const GlTexture& texture, int layer) {
    glDisable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, blitters_[0]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, blitters_[1]);
    for (int level = 1; level < texture.levels; ++level) {
        const Vec2i size{texture.size.x >> level, texture.size.y >> level};
        glFramebufferTextureLayer(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture.handle, level - 1, layer);
        glFramebufferTextureLayer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture.handle, level, layer);
        glBlitFramebuffer(0, 0, 2 * size.x, 2 * size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    }
    // An attachment would keep the texture's memory after it is deleted.
    for (const GLenum side : {GL_READ_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER})
        glFramebufferTextureLayer(side, GL_COLOR_ATTACHMENT0, 0, 0, 0);
    glEnable(GL_SCISSOR_TEST);
}

void GlesDevice::upload(GlTexture& texture, Unit unit, const PageStack& stack, int levels) {
    allocate(texture, unit, GL_RGBA8, stack.size, static_cast<int>(stack.pages.size()), levels);
    for (int layer = 0; const auto& [size, pixels] : stack.pages) {
        glTexSubImage3D(GL_TEXTURE_2D_ARRAY, 0, 0, 0, layer, size.x, size.y, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                        pixels.data());
        make_mipmaps(texture, layer++);
    }
}

void GlesDevice::upload(GlTexture& texture, Unit unit, ByteView rows) {
    const auto count = static_cast<int>(rows.size() / sizeof(Row));
    const int lines = count / rows_in_a_line;
    const int rest = count % rows_in_a_line;
    const auto needed = static_cast<int>(std::bit_ceil(static_cast<unsigned>(lines + (rest > 0 ? 1 : 0))));
    if (texture.size.y < needed) allocate(texture, unit, GL_RGBA32F, {2 * rows_in_a_line, needed}, 0);
    glActiveTexture(unit);
    if (lines > 0) glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 2 * rows_in_a_line, lines, GL_RGBA, GL_FLOAT, rows.data());
    if (rest > 0)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, lines, 2 * rest, 1, GL_RGBA, GL_FLOAT,
                        rows.last(rest * sizeof(Row)).data());
}

void GlesDevice::resize(GlTexture& target, Vec2i size, bool mipmaps) {
    const int levels = mipmaps ? mipmap_levels(size) : 1;
    if (target.size == size && target.levels >= levels) return;
    allocate(target, picture_unit, GL_RGBA8, size, 1, levels);
    if (target.framebuffer == 0) glGenFramebuffers(1, &target.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target.handle, 0, 0);
}

Expected<> GlesDevice::link(Program& program) {
    program.handle = glCreateProgram();
    char log[256]{};
    for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
        std::string text = platform::in_browser ? "#version 300 es\n" : glsl_header(glGetString(GL_VERSION));
        text += program.variant;
        text += glsl::common;
        text += stage == GL_VERTEX_SHADER ? std::string(glsl::vertex) : std::string(glsl::fragment) + program.source;
        const char* start = text.c_str();
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, 1, &start, nullptr);
        glCompileShader(shader);
        if (log[0] == 0) glGetShaderInfoLog(shader, sizeof log, nullptr, log);
        glAttachShader(program.handle, shader);
        glDeleteShader(shader);
    }
    GLint linked = GL_FALSE;
    glLinkProgram(program.handle);
    glGetProgramiv(program.handle, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        if (log[0] == 0) glGetProgramInfoLog(program.handle, sizeof log, nullptr, log);
        const std::string_view words = log;
        return fail("{} refused the shader '{}': {}", name_, program.name, words.substr(0, words.find('\n')));
    }
    glUseProgram(program.handle);
    for (GLint unit = 0; const char* sampler : sampler_names)
        glUniform1i(glGetUniformLocation(program.handle, sampler), unit++);
    program.sizes = glGetUniformLocation(program.handle, "rondo_sizes");
    program.values = glGetUniformLocation(program.handle, "rondo_values");
    return {};
}

// OpenGL ES 3.0 cannot start at an instance other than the first, so the attributes move instead.
void GlesDevice::point_at(GLuint buffer, std::uint32_t first) {
    const auto at = [first](std::size_t offset) { return std::bit_cast<const void*>(first * sizeof(Quad) + offset); };
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, sizeof(Quad), at(offsetof(Quad, pos)));
    glVertexAttribPointer(1, 1, GL_FLOAT, GL_FALSE, sizeof(Quad), at(offsetof(Quad, angle)));
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Quad), at(offsetof(Quad, color)));
    glVertexAttribIPointer(3, 2, GL_UNSIGNED_INT, sizeof(Quad), at(offsetof(Quad, bits)));
}

Expected<> GlesDevice::draw(const Plan& plan, bool window) {
    line_up(targets_, plan.targets, &GlTexture::size);
    for (const Pass& pass : plan.passes) {
        if (pass.target != Pass::screen) resize(targets_[pass.target], pass.size, pass.mipmaps);
    }
    if (!window) resize(offscreen_, plan.passes.back().size, false);

    for (int i = 0; const std::span<const Quad> quads : {plan.recorded, plan.arranged}) {
        glBindBuffer(GL_ARRAY_BUFFER, buffers_[i++]);
        if (!quads.empty())
            glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(quads.size_bytes()), quads.data(), GL_STREAM_DRAW);
    }
    upload(rows_, frame_unit, std::as_bytes(plan.rows));
    if (cells_.size.x != plan.cell_side) allocate(cells_, cell_unit, GL_R32UI, {plan.cell_side, plan.cell_side}, 0);
    glActiveTexture(cell_unit);
    for (const auto& [corner, cells] : plan.uploads) {
        glTexSubImage2D(GL_TEXTURE_2D, 0, corner.x, corner.y, detail::chunk_side, detail::chunk_side, GL_RED_INTEGER,
                        GL_UNSIGNED_INT, cells);
    }
    glActiveTexture(picture_unit);
    for (const Pass& pass : plan.passes) {
        if (auto drawn = draw(plan, pass, window && pass.target == Pass::screen); !drawn) return drawn;
        if (pass.mipmaps) make_mipmaps(targets_[pass.target], 0);
    }
    return {};
}

// A texture's first row is its top, as on Vulkan. Only a window's rows go upwards.
Expected<> GlesDevice::draw(const Plan& plan, const Pass& pass, bool window) {
    const Vec2i size = window ? window_size_ : pass.size;
    const auto scissor = [&](PixelRect asked) {
        const PixelRect rect = rescaled(asked, pass.size, size);
        glScissor(rect.x, window ? size.y - rect.y - rect.h : rect.y, rect.w, rect.h);
    };
    const auto clear = [&](PixelRect rect, Color color) {
        const auto [r, g, b, a] = detail::premultiplied(color);
        scissor(rect);
        glClearColor(r, g, b, a);
        glClear(GL_COLOR_BUFFER_BIT);
    };
    glBindFramebuffer(GL_FRAMEBUFFER,
                      window ? 0 : (pass.target == Pass::screen ? offscreen_ : targets_[pass.target]).framebuffer);
    glViewport(0, 0, size.x, size.y);
    if (pass.has_bars()) clear({0, 0, pass.size.x, pass.size.y}, colors::black);
    clear(pass.view, pass.clear);

    const Vec2 to_clip = Vec2{2, window ? -2.0f : 2.0f} / pass.size;
    for (const auto& [material, source, first, count] : plan.draws_of(pass)) {
        Program& program = programs_[static_cast<std::size_t>(material.program)];
        if (program.handle == 0) {
            if (auto linked = link(program); !linked) return linked;
        }
        const GlTexture& picture = material.picture == Material::atlas ? atlas_ : targets_[material.picture];
        const Vec2 texel = Vec2{1, 1} / picture.size;
        glUseProgram(program.handle);
        glUniform4f(program.sizes, to_clip.x, to_clip.y, texel.x, texel.y);
        glUniform4fv(program.values, 2, material.values.data());
        glBindTexture(GL_TEXTURE_2D_ARRAY, picture.handle);
        glBlendFuncSeparate(material.multiply ? GL_DST_COLOR : GL_ONE, GL_ONE_MINUS_SRC_ALPHA,
                            material.multiply ? GL_DST_ALPHA : GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        scissor(material.scissor);
        point_at(buffers_[source == Source::arranged ? 1 : 0], first);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count));
    }
    return {};
}

Expected<std::unique_ptr<platform::GlContext>> make_context(const DeviceSetup& setup) {
    if constexpr (!platform::in_browser) {
        if (setup.surface == nullptr) return make_offscreen_context();
    }
    return setup.surface->make_gl_context(setup.vsync);
}

}  // namespace
}  // namespace gles

Expected<std::unique_ptr<Device>> make_gles_device(const DeviceSetup& setup) {
    auto context = gles::make_context(setup);
    if (!context) return fail(context.error());
    auto device = std::make_unique<gles::GlesDevice>(std::move(*context), setup.surface);
    if (auto started = device->start(setup); !started) return fail(started.error());
    return device;
}

#ifndef __EMSCRIPTEN__
bool has_hardware_gles() {
    const auto context = gles::make_offscreen_context();
    if (!context || !(*context)->enter()) return false;
    const auto get_string = reinterpret_cast<PFNGLGETSTRINGPROC>((*context)->find("glGetString"));
    const auto* name = get_string != nullptr ? reinterpret_cast<const char*>(get_string(GL_RENDERER)) : nullptr;
    const bool hardware = name != nullptr && !gles::is_software(name);
    (*context)->leave();
    return hardware;
}
#endif

}  // namespace rondo::render
