#include <rondo/replay/user_file_format.hpp>
#include <rondo/state/fitter.hpp>

#include "fuzz/stored_game.hpp"

using namespace rondo;
using namespace rondo::detail;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    for (const SharedFor lifetime : {SharedFor::profile, SharedFor::settings}) {
        Preferences preferences;
        const auto shared = read_user_file(std::as_bytes(std::span(data, size)), "fuzz", lifetime, preferences);
        if (!shared) continue;
        ActionMap actions;
        preferences.bind(actions);
        for (const Document& value : shared->items) {
            fuzz::Garden garden;
            Fitter(Strangers::ignore, "").read(value, type_of<fuzz::Garden>(), &garden);
        }
    }
    return 0;
}
