#pragma once

#include <cstdlib>
#include <filesystem>

#include "support/print.hpp"
#include "support/temp_dir.hpp"

namespace test {

/// Writes or checks the files of one folder.
using FixtureStep = void (*)(const std::string& folder);

/// Checks what this build writes. The files are kept only if RONDO_NEW_FIXTURES names a folder.
inline void check_todays_fixtures(FixtureStep write, FixtureStep check) {
    const TempDir scratch;
    const char* kept = std::getenv("RONDO_NEW_FIXTURES");
    const std::string folder = kept != nullptr ? kept : scratch.path();
    write(folder);
    check(folder);
}

/// Checks each folder of tests/fixtures.
inline void check_stored_fixtures(FixtureStep check) {
    int sets = 0;
    for (const auto& set : std::filesystem::directory_iterator(FIXTURES)) {
        check(set.path().string());
        ++sets;
    }
    EXPECT_GT(sets, 0);
}

}  // namespace test
