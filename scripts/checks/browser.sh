# shellcheck shell=bash
# The body of `./dev check browser [NODE TEST FLAG...]`: builds Arena and a probe as sites, and plays them in headless
# Chromium. Screenshots are left in build/browser.

RONDO_CHROMIUM=${RONDO_CHROMIUM:-$(type -P chromium chromium-browser google-chrome | head -n 1 || true)}
[[ -x $RONDO_CHROMIUM ]] || die "found no Chromium; install it, or set RONDO_CHROMIUM to its path"
export RONDO_CHROMIUM
need_web
need_node_modules
cd "${root:?}" || exit

make_targets release arena
make_targets web arena_site browser_probe_site
node --test --test-concurrency=2 --test-force-exit --test-reporter=spec "$@" tests/browser/*_test.js
