# A script: copies the PAGE, the GAME with its wasm, the MIXER and any PAK into the folder SITE.

cmake_minimum_required(VERSION 3.29...4.4)

file(REMOVE_RECURSE ${SITE}/page)
file(REMOVE ${SITE}/assets.pak)
file(COPY ${PAGE}/ DESTINATION ${SITE}/page)
file(RENAME ${SITE}/page/index.html ${SITE}/index.html)

# The page reads site.json first. A host that compresses tells no size for the loading bar, and the version keeps a
# cache from pairing one build's wasm with another's pak.
set(listing "{}")
function(add_to_site file name)
    file(COPY_FILE ${file} ${SITE}/${name})
    file(SIZE ${file} size)
    file(SHA256 ${file} version)
    string(SUBSTRING ${version} 0 12 version)
    string(JSON listing SET "${listing}" ${name} "{\"size\": ${size}, \"version\": \"${version}\"}")
    return(PROPAGATE listing)
endfunction()

cmake_path(REPLACE_EXTENSION GAME LAST_ONLY .wasm OUTPUT_VARIABLE wasm)
add_to_site(${GAME} game.js)
add_to_site(${wasm} game.wasm)
add_to_site(${MIXER} mixer.wasm)
if(PAK)
    add_to_site(${PAK} assets.pak)
endif()
file(WRITE ${SITE}/site.json "${listing}\n")
