# shellcheck shell=bash
# The body of `./dev check fuzz [NAME...]`: each reader under libFuzzer, for RONDO_FUZZ_SECONDS. What it learns stays in
# build/fuzz/corpus for the next run, and an input that breaks a reader is left beside that.

need play software-gpu test lint
activate
cd "${root:?}" || exit

if [[ -n ${short?} ]]; then
    (($# == 0)) || misuse "the short form of fuzz takes no names"
    leave_out "libFuzzer and the cooker's readers: the engine's only read damaged seeds, under AddressSanitizer and UBSan"
    make_targets sanitize-short rondo_sim_fuzzers
    ctest --preset sanitize-short --parallel "${jobs:?}" -L '^fuzz_sim$'
    return
fi

names=("$@")
((${#names[@]})) || mapfile -t names < <(ls tests/fuzz/seeds)
make_targets fuzz "${names[@]/%/_fuzz}"

fuzz_one() {
    local corpus=build/fuzz/corpus/$1 log=build/fuzz/$1.log
    mkdir -p "$corpus"
    if "build/fuzz/tests/fuzz/$1_fuzz" -max_total_time="${RONDO_FUZZ_SECONDS:-8}" -timeout=20 -rss_limit_mb=2048 \
        -artifact_prefix="build/fuzz/$1-" "$corpus" "tests/fuzz/seeds/$1" >"$log" 2>&1; then
        echo "$1: $(tail -n 1 "$log")"
    else
        tail -n 60 "$log"
        return 1
    fi
}
export -f fuzz_one
# shellcheck disable=SC2016 # the inner shell expands it
printf '%s\0' "${names[@]}" | xargs -0 -n 1 -P "${jobs:?}" bash -c 'fuzz_one "$1"' fuzz || die "a reader broke; see above"
