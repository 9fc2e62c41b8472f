# shellcheck shell=bash
# What building for Windows takes, and running the result. Sourced after toolchain.sh.

# Prints the mirror of Debian that this machine uses, if it has one.
debian_mirror() {
    if [[ -v RONDO_DEBIAN_MIRROR ]]; then
        echo "${RONDO_DEBIAN_MIRROR%/}"
    elif command -v apt-get >/dev/null; then
        # shellcheck disable=SC2016 # apt's own syntax
        apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -nE '/^https?:/{s|/$||p;q}'
    fi
}

# build_from MIRROR TARGET: of cross/windows/CMakeLists.txt. With no mirror, the sources are their makers' own.
build_from() {
    local work=$RONDO_WINDOWS/work
    rm -rf "$work"
    cmake -S "${root:?}/cross/windows" -B "$work" -G Ninja -DCMAKE_INSTALL_PREFIX="$RONDO_WINDOWS/libraries" -DDEBIAN_MIRROR="$1" &&
        CMAKE_BUILD_PARALLEL_LEVEL=${RONDO_JOBS:-$(getconf _NPROCESSORS_ONLN)} cmake --build "$work" --target "$2" &&
        rm -rf "$work"
}

# build_windows_libraries play|test_libraries, unless that was done with today's pins. Two runs at once take turns.
build_windows_libraries() (
    local folder=$RONDO_WINDOWS/libraries log=$RONDO_WINDOWS/libraries.log pins mirror name
    exec 9>"$RONDO_WINDOWS/.lock"
    flock 9
    pins=$(cat "$root"/cross/windows.yml "$root"/cross/windows/* | cksum)
    [[ -f $folder/.$1 && $(<"$folder/.$1") == "$pins" ]] && return
    mirror=$(debian_mirror)
    [[ $1 == play || -n $mirror ]] || die "the tests' libraries come from Debian; set RONDO_DEBIAN_MIRROR to a mirror"
    say "building the libraries for Windows in $folder, which takes a few minutes"
    # A mirror drops a version once no release of Debian has it.
    { build_from "$mirror" "$1" || { [[ $1 == play && -n $mirror ]] && build_from "" "$1"; }; } >"$log" 2>&1 ||
        die "could not fetch, check and build them; $log has the cause"
    # MinGW's start-up code and threads are linked in too. So are GCC's libraries, whose licence asks for no notice.
    keep_licences "$RONDO_WINDOWS"
    for name in crt winpthreads; do
        find "$RONDO_WINDOWS/.licences/mingw-w64-ucrt-x86_64-$name-git" -type f -exec cat {} + >"$folder/licences/mingw-w64-$name.txt"
    done
    sed -i '/^=====/,$d' "$folder/licences/mbedtls.txt"  # it offers a choice of two, and a game takes Apache's
    echo "$pins" >"$folder/.$1"
)

# Installs MinGW and the libraries that a game links, and activates the toolchain.
need_windows() {
    need play
    need_cross windows
    activate
    activate_cross
    cmake -E copy_if_different "$root/cross/windows/toolchain.cmake" "$RONDO_WINDOWS"
    build_windows_libraries play
}

# Has `wine` keep its files with the toolchain, and say nothing of its own but that a DLL is missing.
need_wine() {
    command -v wine >/dev/null || die "found no Wine, which runs a Windows build here; on Debian or Ubuntu: apt-get install wine wine64"
    export WINEPREFIX=${WINEPREFIX:-${toolchain_home:?}/wine} WINEDEBUG=${WINEDEBUG:--all,err+module}
    # It would offer to download .NET and a browser, and add itself to the desktop's menus.
    export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=${WINEDLLOVERRIDES:+;$WINEDLLOVERRIDES}"
    unset SDL_VULKAN_LIBRARY  # which is for Linux
    # It names files in the locale's encoding.
    [[ $(locale charmap 2>/dev/null) == UTF-8 ]] || export LC_ALL=C.UTF-8
    [[ -f $WINEPREFIX/system.reg ]] || env -u DISPLAY -u WAYLAND_DISPLAY wine wineboot --init >/dev/null 2>&1 ||
        die "Wine could not make $WINEPREFIX; run 'wine wineboot' to see why"
}
