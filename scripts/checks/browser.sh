# shellcheck shell=bash
# The body of `./dev check browser [NODE TEST FLAG...]`: builds the games, a probe and the gallery, and plays them
# in headless Chromium. Screenshots are left in build/browser.

need_browser
cd "${root:?}" || exit

make_targets release arena
make_targets web arena_site browser_probe_site
files=(tests/browser/*_test.js)
if [[ -n ${short?} ]]; then
    leave_out "Lantern, the gallery, Arena after tick 300, and every test whose name lacks @short"
    mapfile -t files < <(grep -l @short "${files[@]}")
    set -- --test-name-pattern=@short "$@"
else
    make_targets release lantern
    make_targets web lantern_site
    # shellcheck source=scripts/gallery.sh
    source "$root/scripts/gallery.sh"
fi
RONDO_SHORT=$short node --test --test-concurrency=2 --test-force-exit --test-reporter=spec "$@" "${files[@]}"
