# Makes a game that Emscripten has built into a static site. `rondo_add_game` calls it.

# Makes the target rondo_page, which minifies the scripts of the folder `page` into `out`, with Emscripten's own Terser.
function(rondo_add_page page out)
    file(GLOB names CONFIGURE_DEPENDS RELATIVE ${page} ${page}/*.js)
    file(MAKE_DIRECTORY ${out})
    foreach(name IN LISTS names)
        add_custom_command(
            OUTPUT ${out}/${name}
            COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${EMSCRIPTEN_ROOT_PATH}/node_modules/terser/bin/terser ${page}/${name}
                    --module --compress --mangle --output ${out}/${name}
            DEPENDS ${page}/${name}
            COMMENT "Minifying ${name}"
            VERBATIM)
    endforeach()
    list(TRANSFORM names PREPEND ${out}/)
    add_custom_target(rondo_page DEPENDS ${names})
endfunction()

# rondo_add_site(<game> <pak, or an empty text>)
#
# Makes the target <game>_site, which fills <RONDO_SITES>/<game>.
function(rondo_add_site game pak)
    set(RONDO_SITES ${CMAKE_BINARY_DIR}/site CACHE PATH "Holds a folder for each game's static site")
    cmake_path(SET web NORMALIZE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../web)
    set(exports _main _game_start _game_frame _game_stop _game_suspend _game_download _game_switch)
    list(JOIN exports , exports)
    target_link_options(
        ${game}
        PRIVATE -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sINVOKE_RUN=0 -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
                -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=4MB -sMALLOC=emmalloc
                -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS=0 -sGL_TRACK_ERRORS=0
                -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
                -sEXPORTED_FUNCTIONS=${exports} -sEXPORTED_RUNTIME_METHODS=callMain,HEAPU8
                -sINCOMING_MODULE_JS_API=instantiateWasm,print,printErr -Wno-version-check
                --js-library=${web}/library.js)
    set_property(TARGET ${game} APPEND PROPERTY LINK_DEPENDS ${web}/library.js)

    set(scripts ${CMAKE_BINARY_DIR}/rondo_page_scripts)
    if(NOT TARGET rondo_page)
        rondo_add_page(${web}/page ${scripts})
    endif()
    add_custom_target(
        ${game}_site ALL
        COMMAND ${CMAKE_COMMAND} -DSITE=${RONDO_SITES}/${game} -DPAGE=${web}/page -DSCRIPTS=${scripts}
                -DGAME=$<TARGET_FILE:${game}> -DMIXER=$<TARGET_FILE:rondo_worklet> -DPAK=${pak}
                -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/RondoFillSite.cmake
        VERBATIM)
    add_dependencies(${game}_site ${game} rondo_page rondo_worklet)
endfunction()
