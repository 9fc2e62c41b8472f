#include <algorithm>
#include <map>
#include <set>

#include "project/tree.hpp"
#include "support/print.hpp"
#include "support/shell.hpp"

// What would keep the engine from building on another system, or with a compiler that is not at hand.
namespace portability {
namespace {

// Every other header whose name ends in .h is taken for a system's, so a new library must be listed here.
const std::set<std::string> libraries{"EGL",      "GLES3",        "SDL3",        "arm_neon.h",       "emmintrin.h",
                                      "fmt",      "imgui.h",      "png.h",       "imgui_internal.h", "immintrin.h",
                                      "vorbis",   "libdeflate.h", "vulkan",      "vk_mem_alloc.h",   "wasm_simd128.h",
                                      "xxhash.h", "mbedtls",      "psa",         "sodium.h",         "hb.h",
                                      "hb-ot.h",  "SheenBidi",    "linebreak.h", "graphemebreak.h"};

// MSVC has none of these. In a file that asks which compiler it has, they are taken to be under that question.
constexpr std::string_view extensions[] = {"__builtin_", "__attribute__",       "[[gnu::",      "__int128",
                                           "ssize_t",    "__PRETTY_FUNCTION__", "__restrict__", "#pragma GCC"};
constexpr std::string_view compiler_questions[] = {"__GNUC__", "_MSC_VER", "_LIBCPP_VERSION", "RONDO_EIGHT_LANES",
                                                   "_WIN32"};

std::vector<std::string> unportable_lines(const std::string& engine) {
    std::vector<std::string> found;
    for (const std::string& file : test::files_in(engine, ".", {".hpp", ".cpp"})) {
        if (file.starts_with("platform/posix/") || file.starts_with("platform/windows/") || file.contains("/web/"))
            continue;
        const std::string text = test::content_of(rondo::format_text("{}/{}", engine, file));
        for (const std::string& line : test::lines_of(text)) {
            if (!line.starts_with("#include <")) continue;
            const std::string name = line.substr(10, line.find('>') - 10);
            const bool of_system = name.ends_with(".h") && !libraries.contains(name.substr(0, name.find('/')));
            if (of_system || name.contains("platform/posix/") || name.contains("platform/windows/"))
                found.push_back(rondo::format_text("{} includes {}", file, name));
        }
        const auto has = [&](std::string_view word) { return text.contains(word); };
        if (std::ranges::any_of(compiler_questions, has)) continue;
        for (const std::string_view word : extensions) {
            if (has(word)) found.push_back(rondo::format_text("{} uses {}", file, word));
        }
    }
    return found;
}

TEST(Portability, OnlyASystemsOwnFolderIncludesItsHeadersAndNoExtensionIsUnguarded) {
    EXPECT_THAT(unportable_lines(SOURCE_DIR "/engine/rondo"), testing::IsEmpty());
}

// No compiler sees both, and the linker then gives one's templates to the other, such as `std::vector<T>::resize`.
TEST(Portability, NoTwoTypesOfTheEngineHaveOneName) {
    std::map<std::string, std::string> homes;
    for (const std::string& file : test::files_in(SOURCE_DIR "/engine/rondo", ".", {".hpp", ".cpp"})) {
        std::vector<std::string> scopes{""};  // that of an unnamed namespace has its file in it
        for (std::string line : test::lines_of(test::content_of(SOURCE_DIR "/engine/rondo/" + file))) {
            if (line.starts_with("}  // namespace") && scopes.size() > 1) scopes.pop_back();
            if (!line.ends_with(" {") && !line.ends_with("};")) continue;
            if (line.starts_with("namespace "))
                scopes.push_back(scopes.back() + (line == "namespace {" ? file : line.substr(10, line.size() - 12)) +
                                 "::");
            if (!line.starts_with("struct ") && !line.starts_with("class ")) continue;
            line.erase(0, line.find(' ') + 1);
            if (line.starts_with("alignas(")) line.erase(0, line.find(' ') + 1);
            if (line.starts_with("[[")) line.erase(0, line.find("]] ") + 3);
            if (line.contains("::Impl ")) continue;  // each system has its own
            const auto home = homes.emplace(scopes.back() + line.substr(0, line.find(' ')), file).first;
            EXPECT_EQ(home->second, file) << home->first;
        }
    }
    EXPECT_EQ(homes.at("rondo::detail::Quad"), "frame/draw/quad.hpp");
}

TEST(Portability, TheCheckCatchesEachKind) {
    const test::TempDir engine;
    engine.write("platform/posix/a.cpp", "#include <unistd.h>\nssize_t size;\n");
    engine.write("platform/windows/b.cpp", "#include <windows.h>\n");
    engine.write("platform/c.cpp",
                 "#include <SDL3/SDL.h>\n#include <sys/stat.h>\n#include <rondo/platform/windows/win32.hpp>\n");
    engine.write("render/d.cpp", "#ifdef _WIN32\n#include <io.h>\n#endif\n");
    engine.write("base/e.hpp", "int n = __builtin_popcount(1);\n");
    engine.write("base/f.hpp", "#ifdef __GNUC__\nint n = __builtin_popcount(1);\n#endif\n");
    EXPECT_THAT(unportable_lines(engine.path()),
                testing::UnorderedElementsAre("platform/c.cpp includes sys/stat.h",
                                              "platform/c.cpp includes rondo/platform/windows/win32.hpp",
                                              "render/d.cpp includes io.h", "base/e.hpp uses __builtin_"));
}

TEST(Portability, EachBuiltInShaderFitsInOneOfMsvcsStringLiterals) {
    const std::vector<std::string> shaders = test::files_in(SOURCE_DIR, "engine", {".glsl"});
    ASSERT_THAT(shaders, testing::Not(testing::IsEmpty()));
    for (const std::string& file : shaders) EXPECT_LE(test::content_of(SOURCE_DIR "/" + file).size(), 16'380U) << file;
}

}  // namespace
}  // namespace portability
