# A script: fills the folder SITE from the PAGE and its bundled SCRIPTS, the GAME with its wasm, the MIXER with its
# fallbacks, and any PAK with the groups that `rondo split` has left beside it. The licences of the scripts'
# libraries are with npm's TOOLS, and the TEXT_LICENCES are for a game that has the file NEEDS_SHAPER.
#
# All but index.html goes in files/, named for its contents, and index.html lists it. So whatever a cache holds, it
# cannot pair one build's file with another's.

cmake_minimum_required(VERSION 3.29...4.4)

# What any earlier build put here would be shipped too. The author's own files, such as recordings, stay.
foreach(earlier files page site.json game.js game.wasm mixer.wasm assets.pak licences/noble.txt)
    file(REMOVE_RECURSE ${SITE}/${earlier})
endforeach()
file(MAKE_DIRECTORY ${SITE}/files/page)

# The page's script finds the worklet's by name, so they share a folder that is named for all that it holds.
set(contents "")
foreach(file ${SCRIPTS}/main.js ${SCRIPTS}/worklet.js ${PAGE}/style.css)
    file(COPY ${file} DESTINATION ${SITE}/files/page)
    file(SHA256 ${file} hash)
    string(APPEND contents ${hash})
endforeach()
string(SHA256 hash "${contents}")
string(SUBSTRING ${hash} 0 12 hash)
set(page files/${hash}-page)
file(RENAME ${SITE}/files/page ${SITE}/${page})

set(listing "{\"page\": {\"path\": \"${page}\"}}")
function(add_to_site file name)
    file(SIZE ${file} size)
    file(SHA256 ${file} hash)
    string(SUBSTRING ${hash} 0 12 hash)
    string(REPLACE / - path ${hash}-${name})
    # A group keeps its address when one before it comes or goes.
    string(REGEX REPLACE "-group-[0-9]+" -group path ${path})
    file(COPY_FILE ${file} ${SITE}/files/${path})
    string(JSON listing SET "${listing}" ${name} "{\"size\": ${size}, \"path\": \"files/${path}\"}")
    return(PROPAGATE listing)
endfunction()

cmake_path(REPLACE_EXTENSION GAME LAST_ONLY .wasm OUTPUT_VARIABLE wasm)
add_to_site(${GAME} game.js)
add_to_site(${wasm} game.wasm)
add_to_site(${MIXER} mixer.wasm)
file(READ ${GAME} script)
if(script MATCHES [=[page("\])?(\.|\[")network]=])
    add_to_site(${SCRIPTS}/network.js network.js)
    foreach(library ciphers curves hashes)
        file(READ ${TOOLS}/node_modules/@noble/${library}/LICENSE words)
        file(APPEND ${SITE}/licences/noble.txt "@noble/${library}\n\n${words}\n")
    endforeach()
endif()
file(GLOB licences RELATIVE ${TEXT_LICENCES} ${TEXT_LICENCES}/*)
foreach(name IN LISTS licences)
    file(REMOVE ${SITE}/licences/${name})
    if(EXISTS "${NEEDS_SHAPER}")
        file(COPY ${TEXT_LICENCES}/${name} DESTINATION ${SITE}/licences)
    endif()
endforeach()
if(PAK)
    add_to_site(${PAK} assets.pak)
    cmake_path(GET PAK PARENT_PATH parts)
    set(group 0)
    while(EXISTS ${parts}/group-${group}.pak)
        add_to_site(${parts}/group-${group}.pak group-${group}.pak)
        math(EXPR group "${group} + 1")
    endwhile()
endif()
cmake_path(GET MIXER PARENT_PATH audio)
file(GLOB fallbacks RELATIVE ${audio} ${audio}/fallback/*)
foreach(name IN LISTS fallbacks)
    add_to_site(${audio}/${name} ${name})
endforeach()

configure_file(${PAGE}/index.html ${SITE}/index.html @ONLY)
