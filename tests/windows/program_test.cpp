#include <filesystem>
#include <regex>

#include "support/print.hpp"
#include "windows/wine.hpp"

namespace programs {
namespace {

using namespace wine;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(Program, IsOneFileWithItsPakAndLicences) {
    const std::filesystem::path folder = std::filesystem::path(program("arena")).parent_path();
    Words top;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) top.push_back(entry.path().filename());
    EXPECT_THAT(top, testing::UnorderedElementsAre("arena.exe", "assets.pak", "licences"));
    for (const char* library :
         {"Rondo", "cli11", "fmt", "libdeflate", "libogg", "libpng", "libsodium", "libvorbis", "mbedtls",
          "mingw-w64-crt", "mingw-w64-winpthreads", "sdl3", "vulkan-memory-allocator", "xxhash", "zlib"})
        EXPECT_GT(test::content_of(folder / "licences" / (library + std::string(".txt"))).size(), 300U) << library;

    const std::string headers = test::run({"x86_64-w64-mingw32-objdump", "-p", program("arena")}).out;
    EXPECT_THAT(headers, AllOf(HasSubstr("(Windows GUI)"), HasSubstr("DYNAMIC_BASE"), HasSubstr("NX_COMPAT")));
    EXPECT_THAT(headers, Not(testing::ContainsRegex("DLL Name: (lib|vulkan|SDL|[vV][cC][rR])")));
}

TEST(Program, HasAnIconAVersionAndOneManifest) {
    const std::string resources =
        test::run({"x86_64-w64-mingw32-windres", "-O", "rc", "-J", "coff", program("arena")}).out;
    EXPECT_THAT(resources, AllOf(HasSubstr("RT_GROUP_ICON"), HasSubstr(R"("ProductName", "Arena")"),
                                 HasSubstr(R"("ProductVersion", ")" VERSION "\"")));
    const std::string file = test::content_of(program("arena"));
    EXPECT_THAT(file, AllOf(HasSubstr(">UTF-8</activeCodePage>"), HasSubstr(">PerMonitorV2")));
    EXPECT_EQ(file.find("</assembly>"), file.rfind("</assembly>"));
}

TEST(Program, HasItsOwnDllBesideItInThePackageAndTheBuildFolder) {
    EXPECT_THAT(test::run({"x86_64-w64-mingw32-objdump", "-p", program("mine")}).out, HasSubstr("libstorefront.dll"));
    for (const std::string& file : {program("mine"), std::string(BUILD_DIR "/../windows/games/mine/mine.exe")})
        EXPECT_THAT(test::run(windows_command({file, "--headless", "--ticks", "1"})), Succeeds());
}

TEST(Program, IsNotPackagedIfItNeedsADllThatPlayersMayLack) {
    const test::TempDir folder;
    const auto compile = [&](const Words& more) {
        Words words{"x86_64-w64-mingw32-gcc"};
        words.insert(words.end(), more.begin(), more.end());
        ASSERT_THAT(test::run(words), Succeeds());
    };
    compile({"-shared", folder.write("store.c", "int owns(void) { return 0; }"), "-o", folder / "Store.dll"});
    compile({folder.write("game.c", "int owns(void); int main(void) { return owns(); }"), folder / "Store.dll", "-o",
             folder / "game.exe"});
    const auto checked = [&](std::string_view more) {
        const std::string script =
            rondo::format_text("include([[" SOURCE_DIR
                               "/cmake/RondoCheckPackage.cmake]])\nset(CMAKE_OBJDUMP x86_64-w64-mingw32-objdump)\n"
                               "rondo_check_package(GLIBC 2 FOLDERS /home/zoe FILES [[{}]] {})\n",
                               folder / "game.exe", more);
        return test::run({"cmake", "-P", folder.write("check.cmake", script)});
    };
    EXPECT_THAT(checked(""),
                testing::FieldsAre(1, "", HasSubstr("game.exe: needs store.dll, which a player may lack")));
    EXPECT_THAT(checked("[[" + folder / "Store.dll" + "]]"), Succeeds());
    EXPECT_THAT(checked("SYSTEM_DLLS STORE.DLL"), Succeeds());
}

TEST(Program, TakesFlagsAndPrintsAsOnLinux) {
    for (const Words& flags : {Words{"--headless", "--bot", "--ticks", "600"}, Words{"--ticks", "日本"}}) {
        const test::Outcome expected = test::run(linux_command("arena", flags));
        EXPECT_THAT(test::run(command("arena", flags)),
                    testing::FieldsAre(expected.status, expected.out, expected.err));
    }
}

// `script` is the terminal, which Wine makes a console of. cmd.exe hands a window's program no stream of its own.
TEST(Program, PrintsToTheConsoleOfTheShellThatStartedIt) {
    const test::TempDir folder;
    const std::string batch = folder.write("play.bat", "@\"%GAME%\" --headless --ticks 5\r\n");
    std::string line;
    for (const std::string& word :
         windows_command({"cmd", "/c", windows_path(batch)}, {"GAME=" + windows_path(program("arena"))}))
        line += "'" + word + "' ";
    const std::string expected = test::run(linux_command("arena", {"--headless", "--ticks", "5"})).out;
    const std::string hash = expected.substr(expected.find("hash="), 21);
    const std::string shown = test::run({"script", "--quiet", "--command", line, "/dev/null"}).out;
    EXPECT_THAT(std::regex_replace(shown, std::regex("\x1b\\[[?0-9]*[A-Za-z]"), ""), HasSubstr(hash));
}

}  // namespace
}  // namespace programs
