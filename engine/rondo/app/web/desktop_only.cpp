#include <rondo/app/captures.hpp>
#include <rondo/platform/growing_file.hpp>
#include <rondo/platform/sdl/crash_note.hpp>
#include <rondo/platform/sdl/sdl_platform.hpp>

// What only a flag on a desktop's command line can ask for. On a page each is refused.
namespace rondo {

void detail::Captures::start(const SoundBank& /*bank*/) {}
void detail::Captures::add_tick(const Simulation& /*game*/, Duration /*length*/) {}

Expected<> detail::Captures::write(render::Renderer* /*renderer*/, DrawList& /*last_frame*/) {
    if (flags_.screenshot.empty() && flags_.audio_out.empty()) return {};
    return fail("a page cannot write its picture or its sound; replay its recording on a desktop");
}

Expected<platform::GrowingFile> platform::GrowingFile::create(std::string path) {
    return fail("{}: a page keeps its recording in memory; download it from the page's menu", std::move(path));
}

Expected<> platform::GrowingFile::write(std::uint64_t /*offset*/, ByteView /*bytes*/) {
    return fail("{}: is not open", path_);
}

platform::CrashNote::CrashNote(std::string /*line*/) {}  // NOLINT(performance-unnecessary-value-param)
platform::CrashNote::~CrashNote() = default;

std::string platform::program_path() { return {}; }

}  // namespace rondo
