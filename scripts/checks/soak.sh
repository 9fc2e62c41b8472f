# shellcheck shell=bash
# The body of `./dev check soak [SEEDS]`: Arena's bot plays ten minutes of each of 100 seeds, on every core.

need play software-gpu test
activate
make_targets release arena_soak
if [[ -n ${short?} && $# == 0 ]]; then
    set -- $((4 * $(getconf _NPROCESSORS_ONLN)))  # memory is first measured after a quarter, which must fill the cores
    leave_out "the seeds after the first $1"
fi
"${build:?}/bin/arena_soak" "$@"
