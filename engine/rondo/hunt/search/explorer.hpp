#pragma once

#include <rondo/hunt/search/search.hpp>

namespace rondo::detail::hunt {

/// Does one job's part of a round, in a child process, and then ends that.
///
/// The process keeps a sleeping copy of itself, with all its snapshots. When the game kills it, the copy reports the
/// fault and goes on. What the search has found is in shared memory, so at most a few snapshots have to be made again.
[[noreturn]] void explore(Search& search, Round& round, std::size_t job);

}  // namespace rondo::detail::hunt
