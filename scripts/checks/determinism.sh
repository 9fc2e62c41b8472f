# shellcheck shell=bash
# The body of `./dev check determinism [TARGET...]`. The ordinary build, called "desktop", records Arena, a sweep of the
# maths, some physics and text. Each target must then give the same hash at every tick, and swap saves with the desktop.

targets=("$@")
if [[ -n ${short?} ]]; then
    (($# == 0)) || misuse "the short form of determinism takes no targets"
    leave_out "every target but the desktop itself (the browser's short form holds Arena in wasm to the desktop's hashes)"
elif (($# == 0)); then
    targets=(clang arm64 windows wasm native)  # the slowest to run come first, to overlap the builds
fi
work=${root:?}/build/determinism
player=tests/determinism/determinism_player
arena_ticks=36000

groups=(play test) cross=() absent=()
for target in "${targets[@]}"; do
    case $target in
        native) ;;
        clang) groups+=(lint) ;;
        wasm) cross+=(emscripten binaryen) ;;
        arm64)
            cross+=(arm64)
            command -v qemu-aarch64 >/dev/null || absent+=(qemu-user)
            ;;
        windows)
            cross+=(windows)
            command -v wine >/dev/null || absent+=(wine wine64)
            ;;
        *) misuse "there is no target '$target'; there are: native clang arm64 wasm windows" ;;
    esac
done
((${#absent[@]} == 0)) ||
    die "this check needs emulators that conda-forge lacks; on Debian: apt-get install ${absent[*]}"
need "${groups[@]}"
need_cross "${cross[@]}"
activate
activate_cross

# on TARGET WORD...: runs the player there.
on() {
    local program=$root/build/sim-$1/$player
    case $1 in
        desktop) "${build:?}/$player" "${@:2}" ;;
        arm64) qemu-aarch64 -L "${toolchain_home:?}/arm64/aarch64-conda-linux-gnu/sysroot" "$program" "${@:2}" ;;
        wasm)
            # Or Node would go by the checkout's package.json, and take Emscripten's script for an ES module.
            echo '{"type": "commonjs"}' >"${program%/*}/package.json"
            "$toolchain_home/emscripten/bin/node" "$program.js" "${@:2}"
            ;;
        windows) (need_wine && env -u DISPLAY -u WAYLAND_DISPLAY wine "$program.exe" "${@:2}") ;;
        *) "$program" "${@:2}" ;;
    esac
}

# Prints the C maths library's functions, but for those whose every bit IEEE 754 or the C standard fixes.
inexact_functions() {
    local exact='sqrt|fabs|copysign|floor|ceil|trunc|l*round|l*rint|nearbyint|fmod|remainder|modf|frexp|ldexp|scalbn'
    exact+='|nextafter|fma|__fpclassify|__signbit'
    nm --dynamic --defined-only --just-symbols "$("$CXX" -print-file-name=libm.so.6)" | sed 's/@.*//' |
        grep -vxE "($exact)[fl]?"
}

# check_imports PRESET: fails if an object of the engine, the game or the player calls one of those.
check_imports() {
    local folder=$root/build/$1 nm objects imports
    nm=$(sed -n 's/^CMAKE_NM:[A-Z]*=//p' "$folder/CMakeCache.txt")
    [[ $1 != sim-wasm ]] || nm=$toolchain_home/emscripten/bin/llvm-nm
    mapfile -t objects < <(ninja -C "$folder" -t inputs determinism_player | grep -E '\.(o|obj)$')
    imports=$(cd "$folder" && "$nm" --undefined-only --print-file-name "${objects[@]}") || return
    awk 'NR == FNR { inexact[$1]; inexact["__imp_" $1]; next }
         $NF in inexact { print $1 " calls " $NF ", which differs between machines; see docs/state.md"; found = 1 }
         END { exit found }' inexact.txt - <<<"$imports"
}

# Runs every step even after one fails, since each may name another cause.
try_target() {
    local status=0 left=$1/Zoë/игра/日本/сейв.save
    check_imports "sim-$1" || status=1
    on "$1" play "$1" || status=1
    on "$1" resume desktop || status=1
    ((status)) || on desktop resume "$1" || status=1
    if ((status == 0)) && [[ ! -s $left ]]; then
        echo "files: $work/$left is missing, so its name was changed on the way to the disk"
        status=1
    fi
    return "$status"
}

make_targets release arena text_assets determinism_player determinism_unpack
rm -rf "$work"
mkdir -p "$work"
cd "$work" || exit
inexact_functions >inexact.txt
grep -qx sinf inexact.txt || die "could not list the functions of the C maths library"
"$build/tests/determinism/determinism_unpack" "$build/games/arena/assets.pak" arena.pak
"$build/tests/determinism/determinism_unpack" "$build/games/text/assets.pak" text.pak
"$build/bin/arena" --headless --bot --ticks "$arena_ticks" --record arena.replay >arena.log 2>&1 ||
    die "Arena did not play; see $work/arena.log"
grep -q "^tick=$arena_ticks " arena.log || die "Arena ended before tick $arena_ticks; see $work/arena.log"
on desktop record
on desktop play desktop || die "the desktop does not repeat its own recordings; games/arena/game.hpp must match main.cpp"
on desktop resume desktop || die "the desktop does not go on from its own saves"
check_imports release || die "the desktop's build uses the C maths library"
echo "desktop: repeats itself"

declare -A runs
failed=()
for target in "${targets[@]}"; do
    if (make_targets "sim-$target" determinism_player); then
        try_target "$target" >"$target.log" 2>&1 &
        runs[$target]=$!
    else
        echo "does not build" >"$target.log"
    fi
done
for target in "${targets[@]}"; do
    if [[ -n ${runs[$target]:-} ]] && wait "${runs[$target]}"; then
        echo "$target: the same bits as the desktop"
    else
        sed "s/^/$target: /" "$target.log" >&2
        failed+=("$target")
    fi
done
((${#failed[@]} == 0)) || die "failed: ${failed[*]}; the recordings and saves are in $work"
