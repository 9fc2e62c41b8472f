# shellcheck shell=bash
# The body of `./dev check package [GOOGLETEST FLAG...]`: what a new user does, from installing Rondo to shipping a game.

type -P /usr/sbin/debootstrap unzip >/dev/null ||
    die "this check needs debootstrap and unzip; on Debian: apt-get install debootstrap unzip"
as_root=()
[[ $EUID == 0 ]] || as_root=(sudo)
"${as_root[@]}" true || die "this check needs root or sudo, to make and enter a bare Debian root"
need play software-gpu test bench
need_browser

work=$(mktemp -d "${TMPDIR:-/tmp}/Zoë makes.XXXXXX")
bare=$(mktemp -d)  # debootstrap cannot work in a path with a space
trap 'wait; "${as_root[@]}" rm -rf --one-file-system "$work" "$bare"' EXIT

# What a player's machine has at the least: a GPU driver, with the X libraries that it needs.
"${as_root[@]}" /usr/sbin/debootstrap --variant=minbase --include=mesa-vulkan-drivers,libxext6 bookworm "$bare" \
    >"$work/debootstrap.log" 2>&1 &
debootstrap=$!

"${root:?}/dev" install "$work/prefix"
make_targets release package_test bench_rebuild
cpack --config "${build:?}/CPackConfig.cmake" -B "$work/archive" >&2

export PACKAGE_WORK=$work PACKAGE_BARE_ROOT=$bare
wait "$debootstrap" || { tail -n 20 "$work/debootstrap.log" >&2; die "debootstrap failed"; }
"$build/tests/package/package_test" "$@"
(($#)) || RONDO_COMMAND=$work/prefix/bin/rondo TMPDIR=$work "$build/bin/bench_rebuild" first one_file scenes
