# shellcheck shell=bash
# The body of `./dev check browser [NODE TEST FLAG...]`: builds the games, a probe and the gallery, and plays them in
# Chromium, Firefox and WebKit, or in those that RONDO_BROWSERS lists. Screenshots are left in build/browser.

usual='chromium firefox webkit'
if [[ -n ${short?} && -z ${RONDO_BROWSERS:-} ]]; then
    leave_out "WebKit, whose GTK build sometimes stops giving a page frames when the machine is busy"
    usual='chromium firefox'
fi
read -ra browsers <<<"${RONDO_BROWSERS:-$usual}"
need_browser
cd "${root:?}" || exit

# need_program PROGRAM PACKAGE
need_program() { command -v "$1" >/dev/null || die "found no $1; install Debian's $2, or set RONDO_BROWSERS=chromium"; }

for browser in "${browsers[@]}"; do
    case $browser in
        chromium) continue ;;
        firefox)
            export RONDO_FIREFOX=${RONDO_FIREFOX:-$(type -P firefox-esr firefox | head -n 1 || true)}
            need_program "${RONDO_FIREFOX:-firefox}" firefox-esr
            need_cross geckodriver
            PATH=$PATH:${toolchain_home:?}/geckodriver/bin
            ;;
        webkit) need_program WebKitWebDriver webkit2gtk-driver ;;
        *) die "RONDO_BROWSERS has '$browser'; it may list chromium, firefox and webkit" ;;
    esac
    need_program openbox openbox
    need_program pulseaudio pulseaudio
    need test  # for Xvfb and xdotool
done

make_targets release arena
make_targets web arena_site browser_probe_site first_game_site
if [[ -n $short ]]; then
    leave_out "Lantern, the gallery, Arena after tick 300, and every test whose name lacks @short, or outside Chromium @all"
else
    make_targets release lantern browser_streamer
    make_targets web lantern_site browser_streamer_site
    # shellcheck source=scripts/gallery.sh
    source "$root/scripts/gallery.sh"
fi

failed=()
for browser in "${browsers[@]}"; do
    say "in $browser"
    mark='' flags=()
    [[ -z $short ]] || mark=@short
    [[ -z $short || $browser == chromium ]] || mark=@all
    [[ -z $mark ]] || flags=("--test-name-pattern=$mark")
    mapfile -t files < <(grep -l -e "$mark" tests/browser/*_test.js)
    RONDO_BROWSER=$browser RONDO_SHORT=$short \
        node --test --test-concurrency=2 --test-force-exit --test-reporter=spec "${flags[@]}" "$@" "${files[@]}" ||
        failed+=("$browser")
done
((${#failed[@]} == 0)) || die "the tests failed in: ${failed[*]}"
