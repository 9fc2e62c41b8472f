#include <rondo/world/simulation.hpp>

namespace rondo {

const SoundList& Simulation::sounds() const {
    if (std::exchange(unheard_, false)) {
        heard_ = world_.output().sounds;
        detail::pan_sounds(heard_, world_.state().seat.listeners, world_.state().seat.view);
        local_.add_sounds(heard_);
    }
    return heard_;
}

}  // namespace rondo
