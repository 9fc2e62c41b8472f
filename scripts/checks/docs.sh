# shellcheck shell=bash
# The body of `./dev check docs [NODE TEST FLAG...]`: builds the manual's site, and reads and searches it in Chromium.
# Screenshots are left in build/browser.

need_browser
cd "${root:?}" || exit
# shellcheck source=scripts/docs.sh
source "$root/scripts/docs.sh"

with_docs_tools python -m unittest discover --start-directory tests/manual --pattern '*_test.py'
build_manual
if [[ -n ${short?} ]]; then
    leave_out "the gallery, and playing an example from a page"
    set -- --test-skip-pattern=gallery "$@"
else
    add_gallery_to_manual
fi
node --test --test-force-exit --test-reporter=spec "$@" tests/manual/site_test.js
