#include <rondo/state/document/json.hpp>
#include <rondo/state/document/merge.hpp>
#include <rondo/store/user_file_format.hpp>

#include "fuzz/stored_game.hpp"

using namespace rondo;
using namespace rondo::detail;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    for (const SharedFor lifetime : {SharedFor::profile, SharedFor::settings}) {
        const auto file = read_user_file(std::as_bytes(std::span(data, size)), lifetime);
        if (!file || is_newer_user_file(*file, lifetime)) continue;
        Preferences preferences = preferences_in(*file);
        ActionMap actions;
        preferences.bind(actions);
        preferences.bindings.push_back({"fire", Keyboard::f});

        // Whatever it held, the file must take a change and still be good.
        Document changed = updated_user_file(*file, lifetime, {}, preferences);
        for (const Document& value : shared_in(*file).items) {
            const fuzz::Garden fresh;
            fuzz::Garden scratch;
            const auto merged = merge(value, type_of<fuzz::Garden>(), &fresh, &scratch);
            if (merged && changed.find("merged") == nullptr) changed.set("merged", *merged);
        }
        RONDO_ASSERT(changed.depth() > Document::max_depth || read_user_file(bytes_of(print_json(changed)), lifetime),
                     "a good file has been made a damaged one");
    }
    return 0;
}
