#include "rondo/relay_command.hpp"

#include <cstdio>

#include <rondo/platform/process/interrupt_handler.hpp>

namespace rondo::tool {

int RelayCommand::run() const {
    const platform::InterruptHandler interrupts;
    Expected<detail::wire::Relay> relay = detail::wire::Relay::open(options);
    if (!relay) {
        log_line("error: {}", relay.error().message);
        return 1;
    }
    fmt::print("relay={}\n", relay->url());
    std::fflush(stdout);
    relay->run(platform::InterruptHandler::take);
    return 0;
}

}  // namespace rondo::tool
