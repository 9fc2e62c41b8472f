# shellcheck shell=bash
# Builds every example into one site, build/site/gallery. Sourced by `./dev web gallery` and the browser's checks.

need_play
need test  # which has the library of one example, and the font of another
make_targets release rondo_tool gallery_thumbnails
make_targets web gallery_sites
"${node:?}" "${root:?}/web/gallery/build.js" "$root/build/site" "$root/build/web/games.txt" "${build:?}/thumbnails"
add_licences "$root/build/site/gallery" entt font-ttf-inconsolata
for package in fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji; do
    [[ ! -f /usr/share/doc/$package/copyright ]] || cp "/usr/share/doc/$package/copyright" "$root/build/site/gallery/licences/$package.txt"
done
cp "$root"/build/web/lib/cmake/rondo/licences/* "$root/build/site/gallery/licences"
