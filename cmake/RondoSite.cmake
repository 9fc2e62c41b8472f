# Makes a game that Emscripten has built into a static site. `rondo_add_game` calls it.

# rondo_add_site(<game> <pak, or an empty text>)
#
# Makes the target <game>_site, which fills <RONDO_SITES>/<game>.
function(rondo_add_site game pak)
    set(RONDO_SITES ${CMAKE_BINARY_DIR}/site CACHE PATH "Holds a folder for each game's static site")
    cmake_path(SET web NORMALIZE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../web)
    set(exports _main _game_start _game_frame _game_stop _game_store _game_download _game_switch)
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

    add_custom_target(
        ${game}_site ALL
        COMMAND ${CMAKE_COMMAND} -DSITE=${RONDO_SITES}/${game} -DPAGE=${web}/page -DGAME=$<TARGET_FILE:${game}>
                -DMIXER=$<TARGET_FILE:rondo_worklet> -DPAK=${pak}
                -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/RondoFillSite.cmake
        VERBATIM)
    add_dependencies(${game}_site ${game} rondo_worklet)
endfunction()
