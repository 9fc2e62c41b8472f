# shellcheck shell=bash
# The body of `./dev check package [GOOGLETEST FLAG...]`: what a new user does, from installing Rondo to shipping a game.

type -P gdb mmdebstrap unzip >/dev/null ||
    die "this check needs gdb, mmdebstrap and unzip; on Debian: apt-get install gdb mmdebstrap unzip"
as_root=()
[[ $EUID == 0 ]] || as_root=(sudo)
"${as_root[@]}" true || die "this check needs root or sudo, to make and enter a bare Debian root"
need play software-gpu test bench
need_browser

work=$(mktemp -d "${TMPDIR:-/tmp}/Zoë makes.XXXXXX")
bare=$(mktemp -d)
trap 'wait; "${as_root[@]}" rm -rf --one-file-system "$work" "$bare"' EXIT

# What a player's machine has at the least: a GPU driver, with the X libraries that it needs. It comes while the first
# tests run, and /proc says that it is whole.
{
    "${as_root[@]}" mmdebstrap --quiet --variant=extract --include=coreutils,mesa-vulkan-drivers,libxext6 bookworm "$bare" &&
        "${as_root[@]}" mkdir -p "$bare/proc" "$bare/opt" "$bare/root"
} </dev/null &

"${root:?}/dev" install "$work/prefix"
make_targets release package_test
cpack --config "${build:?}/CPackConfig.cmake" -B "$work/archive" >&2

if [[ -n ${short?} ]]; then
    leave_out "the rebuild times, and the tests that compile the engine again: FetchContent, and packages for the web and Windows"
    set -- '--gtest_filter=-*FetchContent*:*InABrowser:Windows.*' "$@"
fi
PACKAGE_WORK=$work PACKAGE_BARE_ROOT=$bare "$build/tests/package/package_test" "$@"
if (($# == 0)); then
    make_targets release bench_rebuild
    RONDO_COMMAND=$work/prefix/bin/rondo TMPDIR=$work "$build/bin/bench_rebuild" first one_file game scenes
fi
