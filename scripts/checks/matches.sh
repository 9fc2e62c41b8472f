# shellcheck shell=bash
# The body of `./dev check matches [MATCHES [TICKS]]`: 2,000 seeded matches on a simulated network with every fault, and
# four Arena bots for 36,000 ticks on a bad one.

need play software-gpu test
activate
make_targets release net_soak
if [[ -n ${short?} && $# == 0 ]]; then
    set -- 40 3600
    leave_out "the matches after the first $1, and Arena's ticks after the first $2"
fi
"${build:?}/bin/net_soak" "$@"
