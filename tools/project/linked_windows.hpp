#pragma once

#include "project/launcher.hpp"

namespace rondo::project {

/// Plays a match of `players` copies of a game on this machine, and waits for all to end. It gives the first exit
/// status that is not 0. Each guest keeps its data in a folder of its own under `guests_data`.
[[nodiscard]] Expected<int> play_linked(const Launcher& launcher, const fs::path& program, int players,
                                        const Command& flags, const fs::path& guests_data);

}  // namespace rondo::project
