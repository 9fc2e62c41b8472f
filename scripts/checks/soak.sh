# shellcheck shell=bash
# The body of `./dev check soak [SEEDS]`: Arena's bot plays ten minutes of each of 100 seeds, on every core.

need play software-gpu test
activate
make_targets release arena_soak
"${build:?}/bin/arena_soak" "$@"
