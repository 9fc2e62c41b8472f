#include "shaders/importer.hpp"

#include <memory>

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>

#include <rondo/pak/art_format.hpp>
#include <rondo/render/shader_text.hpp>

namespace rondo::cook {
namespace {

constexpr std::uint64_t max_shader_size = std::uint64_t{1} << 18;

// The compiler's first complaint, `ERROR: 1:12: 'x' : undeclared identifier`, as a line about the author's file.
std::unexpected<Error> complaint(const std::string& path, std::string_view log) {
    if (log.contains("No function definition") && log.contains("shade(")) {
        return fail("{}: has no shade function; write `vec4 shade(Pixel p) {{ return p.color; }}`", path);
    }
    if (const std::size_t start = log.find("ERROR: "); start != std::string_view::npos) log.remove_prefix(start + 7);
    log = log.substr(0, log.find('\n'));
    log = log.substr(0, log.find_last_not_of(' ') + 1);
    const bool has_line = log.starts_with("1:");
    return fail("{}:{}{}; write GLSL ES 3.00, without #version, main, inputs or uniforms", path, has_line ? "" : " ",
                log.substr(has_line ? 2 : 0));
}

// SPIR-V for Vulkan; for OpenGL ES, where the driver will compile it, only a check.
Expected<std::vector<std::uint32_t>> compile(const std::string& path, std::string_view source, bool vulkan) {
    const std::string text = format_text("#version {} es\n{}{}#line 1 1\n{}\n", vulkan ? 310 : 300,
                                         render::glsl::common, render::glsl::fragment, source);
    const auto rules =
        static_cast<glslang_messages_t>(vulkan ? GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT : 0);
    const glslang_input_t input{.language = GLSLANG_SOURCE_GLSL,
                                .stage = GLSLANG_STAGE_FRAGMENT,
                                .client = vulkan ? GLSLANG_CLIENT_VULKAN : GLSLANG_CLIENT_NONE,
                                .client_version = GLSLANG_TARGET_VULKAN_1_0,
                                .target_language = vulkan ? GLSLANG_TARGET_SPV : GLSLANG_TARGET_NONE,
                                .target_language_version = GLSLANG_TARGET_SPV_1_0,
                                .code = text.c_str(),
                                .default_version = 300,
                                .default_profile = GLSLANG_ES_PROFILE,
                                .messages = rules,
                                .resource = glslang_default_resource()};
    const std::shared_ptr<glslang_shader_t> shader(glslang_shader_create(&input), glslang_shader_delete);
    if (glslang_shader_preprocess(shader.get(), &input) == 0 || glslang_shader_parse(shader.get(), &input) == 0) {
        return complaint(path, glslang_shader_get_info_log(shader.get()));
    }
    const std::shared_ptr<glslang_program_t> program(glslang_program_create(), glslang_program_delete);
    glslang_program_add_shader(program.get(), shader.get());
    if (glslang_program_link(program.get(), rules) == 0)
        return complaint(path, glslang_program_get_info_log(program.get()));
    if (!vulkan) return {};
    glslang_program_SPIRV_generate(program.get(), GLSLANG_STAGE_FRAGMENT);
    const std::uint32_t* words = glslang_program_SPIRV_get_ptr(program.get());
    return std::vector(words, words + glslang_program_SPIRV_get_size(program.get()));
}

// The compiler's tables, made once for all threads.
struct Compiler {
    Compiler() { glslang_initialize_process(); }
    Compiler(const Compiler&) = delete;
    Compiler& operator=(const Compiler&) = delete;
    ~Compiler() { glslang_finalize_process(); }
};

Expected<> import_shader(Import& import) {
    static const Compiler compiler;
    const std::string& path = import.source().path;
    const Expected<ByteView> file = import.read(max_shader_size);
    if (!file) return fail(file.error());
    std::string_view source = text_of(*file);
    if (source.starts_with("\xEF\xBB\xBF")) source.remove_prefix(3);
    if (source.contains('\0')) return fail("{}: is not text; save it as UTF-8", path);
    const auto spirv = compile(path, source, false).and_then([&](const auto&) { return compile(path, source, true); });
    if (!spirv) return fail(spirv.error());

    detail::ByteWriter entry;
    entry.put(detail::ShaderRecord{render::shader_interface, spirv->size()});
    entry.put_bytes(std::as_bytes(std::span(*spirv)));
    entry.put_bytes(bytes_of(source));
    import.add(detail::shader_kind, import.source().name, entry.take());
    return {};
}

}  // namespace

const Importer shaders{[](std::string_view extension) { return extension == ".glsl"; }, import_shader};

}  // namespace rondo::cook
