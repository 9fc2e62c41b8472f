# shellcheck shell=bash
# The body of `./dev check online [NODE TEST FLAG...]`: plays Arena over real sockets, between network namespaces that it
# makes, on Linux, under Wine and in Chromium. The measurements play RONDO_ONLINE_TICKS ticks in real time, 36,000 unless
# it is set, and want an idle machine. Screenshots are left in build/online.

[[ $EUID == 0 ]] || die "this check makes network namespaces, which takes root; run it with sudo --preserve-env"
type -P ip nginx vde_switch wirefilter >/dev/null ||
    die "this check needs ip, nginx and VDE; on Debian: apt-get install iproute2 nginx-light vde-switch vde-wirefilter"
need_browser
need_windows
need_wine
cd "${root:?}" || exit

make_targets release arena rondo_tool
make_targets web arena_site browser_probe_site
make_targets windows arena

files=(tests/online/play_test.js)
if [[ -n ${short?} ]]; then
    leave_out "the measurements, which take half an hour"
else
    files+=(tests/online/targets_test.js)
fi
node --test --test-concurrency=1 --test-force-exit --test-reporter=spec "$@" "${files[@]}"
