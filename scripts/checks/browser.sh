# shellcheck shell=bash
# The body of `./dev check browser [NODE TEST FLAG...]`: builds the games, a probe and the gallery, and plays them
# in headless Chromium. Screenshots are left in build/browser.

need_browser
cd "${root:?}" || exit

make_targets release arena lantern
make_targets web arena_site lantern_site browser_probe_site
# shellcheck source=scripts/gallery.sh
source "$root/scripts/gallery.sh"
node --test --test-concurrency=2 --test-force-exit --test-reporter=spec "$@" tests/browser/*_test.js
