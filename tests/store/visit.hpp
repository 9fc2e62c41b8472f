#pragma once

#include <rondo/platform/folders.hpp>
#include <rondo/sim.hpp>
#include <rondo/store/folder/store.hpp>
#include <rondo/store/save_format.hpp>

#include "support/print.hpp"
#include "support/temp_dir.hpp"

namespace test {

/// One run of a build on a data folder, without the rest of the engine. To end it without `store` is to kill it.
class Visit {
public:
    explicit Visit(const std::string& folder) : data({.path = folder}), shared(data.stored()) {}

    template <class T>
    [[nodiscard]] T& get() {
        return shared.get<T>();
    }
    void store() {
        data.note(shared);
        EXPECT_EQ(error_of(data.flush()), "(no error)");
    }
    rondo::detail::SlotJob serve(rondo::detail::SlotJob job) {
        data.add_slot_jobs({std::move(job)});
        return data.take_slot_jobs(true).at(0);
    }
    /// The error, if there is one.
    std::string save_number(const std::string& slot, int number) {
        const rondo::detail::Boxed value(rondo::detail::box_type<int>, rondo::detail::move_to_box(number));
        return serve({.slot = slot, .bytes = rondo::detail::pack_save(value, {}).value()}).error;
    }
    [[nodiscard]] std::optional<int> load_number(const std::string& slot) {
        const auto job = serve({.verb = rondo::detail::SlotJob::Verb::read_value, .slot = slot});
        const auto save = rondo::detail::read_save(job.bytes.bytes(), slot);
        int number = 0;
        if (!save || !rondo::detail::unpack(save->value.bytes(), rondo::detail::type_of<int>(), &number, "")) return {};
        return number;
    }

    rondo::detail::Store data;
    rondo::detail::SharedState shared;
};

/// A whole run that hands one stored value to `play`.
template <class T>
void play_once(const std::string& folder, const auto& play) {
    Visit run(folder);
    play(run.get<T>());
    run.store();
}

/// What a build finds there.
template <class T>
T found_in(const std::string& folder) {
    return Visit(folder).get<T>();
}

/// What each file in a folder holds.
inline std::vector<std::string> contents_in(const std::string& folder) {
    std::vector<std::string> contents;
    for (const auto& file : rondo::platform::files_in(folder)) contents.push_back(content_of(folder + "/" + file.name));
    return contents;
}

}  // namespace test
