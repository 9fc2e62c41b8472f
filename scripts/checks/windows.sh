# shellcheck shell=bash
# The body of `./dev check windows [GOOGLETEST FLAG...]`: packages games for Windows, and plays them under Wine.
# Screenshots are left in build/windows/seen.

type -P wine pulseaudio parec >/dev/null ||
    die "this check needs Wine and PulseAudio; on Debian: apt-get install wine wine64 pulseaudio pulseaudio-utils"
PATH=$PATH:/sbin ldconfig -p | grep -F libvulkan.so.1 >/dev/null ||
    die "Wine needs the system's own Vulkan loader; on Debian: apt-get install libvulkan1"
need play software-gpu test
need_windows
# Wine has loaded the system's C++ library, which is too old for the toolchain's software GPU.
# shellcheck source=scripts/debian_vulkan.sh
source "${root:?}/scripts/debian_vulkan.sh"
cd "$root" || exit

games=(arena mine)
if [[ -n ${short?} ]]; then
    leave_out "Lantern, the unit tests, and crossing to the browser"
    set -- '--gtest_filter=-*Lantern*' "$@"
else
    games+=(lantern)
    build_windows_libraries test_libraries
fi
make_targets release arena lantern windows_test
make_targets windows "${games[@]}" browser_probe

# The player is new, and has a name and folders that no old code page holds.
work=$(mktemp -d "${TMPDIR:-/tmp}/Zoë 日本.XXXXXX")
sockets=$(mktemp -d)
export WINDOWS_WORK=$work WINEPREFIX=$work/prefix USER='Zoë 山田' PULSE_SERVER=unix:$sockets/native
HOME=$sockets XDG_RUNTIME_DIR=$sockets pulseaudio -n --exit-idle-time=-1 --log-level=error \
    -L "module-native-protocol-unix socket=$sockets/native auth-anonymous=1" -L 'module-null-sink rate=48000' 2>"$work/pulse.log" &
servers=($!)
trap 'kill "${servers[@]}"; wineserver -k || true; wait; rm -rf "$work" "$sockets"' EXIT
need_wine
wineserver --wait
wineserver --persistent  # or it would start again for each program
for game in "${games[@]}"; do
    cmake --install build/windows --component "$game" --prefix "$work/jeux à ゲーム/$game" >/dev/null
done
cp -R build/windows/games/browser_probe "$work/jeux à ゲーム"

"${build:?}/tests/windows/windows_test" "$@"
if [[ -z $short ]] && (($# == 0)); then
    need_browser
    make_targets web arena_site
    RONDO_ARENA="wine $(printf %q "$work/jeux à ゲーム/arena/arena.exe")" \
        node --test --test-force-exit --test-reporter=spec tests/browser/crossing_test.js
    make_targets windows tests/all
    coproc Xvfb -displayfd 1 -noreset -nolisten tcp 2>"$work/xvfb.log"
    servers+=($!)
    read -r display <&"${COPROC[0]}"
    # GoogleTest cannot name that player's folders. The programs run in turn, since they share the keyboard.
    wineserver -k
    export WINEPREFIX=$sockets/prefix USER=player
    need_wine
    DISPLAY=:$display ctest --preset windows
fi
