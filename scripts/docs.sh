# shellcheck shell=bash
# Builds the manual as a site, build/site/docs. Sourced by `./dev web docs` and its check.

need_cross docs

# with_docs_tools COMMAND...: their Python stays off the PATH of everything else.
with_docs_tools() {
    PATH=${toolchain_home:?}/docs/bin:$PATH PYTHONDONTWRITEBYTECODE=1 NO_MKDOCS_2_WARNING=1 "$@"
}

# The pages, their search and the API reference. It fails at a link or an anchor that leads nowhere.
build_manual() {
    with_docs_tools python "${root:?}/web/docs/stage.py" "$root" "$root/build/docs"
    with_docs_tools mkdocs build --config-file "$root/build/docs/mkdocs.yml" --site-dir "$root/build/site/docs" >&2
}

# Call it after `build_manual`, which empties the folder.
add_gallery_to_manual() {
    # shellcheck source=scripts/gallery.sh
    source "$root/scripts/gallery.sh"
    cp -R "$root/build/site/gallery" "$root/build/site/docs/gallery"
}
