# Makes a game that Emscripten has built into a static site. `rondo_add_game` calls it.

# Sets `npm_commands` to those of a custom command that install, in its folder, what the folder `package` pins. npm comes
# with the Node.js of Emscripten.
function(rondo_npm_commands package)
    list(GET CMAKE_CROSSCOMPILING_EMULATOR 0 node)
    cmake_path(GET node PARENT_PATH node_folder)
    find_program(RONDO_NPM NAMES npm.cmd npm HINTS ${node_folder} NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    mark_as_advanced(RONDO_NPM)
    set(npm_commands
        COMMAND ${CMAKE_COMMAND} -E copy ${package}/package.json ${package}/package-lock.json .
        COMMAND ${CMAKE_COMMAND} -E env --modify PATH=path_list_prepend:${node_folder}
                ${RONDO_NPM} ci --prefer-offline --ignore-scripts --no-audit --no-fund --no-update-notifier --loglevel=error)
    return(PROPAGATE npm_commands)
endfunction()

# Makes the target rondo_page, which installs esbuild in `tools`, and bundles the page's modules into `scripts`. It uses
# the variables of rondo_add_site.
function(rondo_add_page)
    file(MAKE_DIRECTORY ${tools})
    rondo_npm_commands(${web}/tools)
    add_custom_command(
        OUTPUT ${tools}/node_modules/.package-lock.json
        ${npm_commands}
        DEPENDS ${web}/tools/package.json ${web}/tools/package-lock.json
        WORKING_DIRECTORY ${tools}
        COMMENT "Installing esbuild and the ciphers for the page, with npm"
        VERBATIM)

    file(GLOB modules CONFIGURE_DEPENDS ${web}/page/*.js)
    add_custom_command(
        OUTPUT ${scripts}/main.js ${scripts}/network.js ${scripts}/worklet.js
        COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${tools}/node_modules ${minify} --legal-comments=none
                --bundle ${web}/page/main.js ${web}/page/network.js ${web}/page/worklet.js --outdir=${scripts}
        DEPENDS ${modules} ${tools}/node_modules/.package-lock.json
        COMMENT "Bundling the page's scripts"
        VERBATIM)
    add_custom_target(rondo_page DEPENDS ${scripts}/main.js)
endfunction()

# Has a link with -Oz inline less and merge more, if the generator expression `wanted` holds. gzip finds far more alike
# in short functions than in the long ones that inlining makes.
function(rondo_link_for_gzip game wanted)
    string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
    if(NOT "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${config}}" MATCHES "-Oz")
        return()
    endif()
    # LLVM has no option for its bonus to a function with one caller. Costs of a thousand times the usual dwarf it.
    set(costs -Wl,-mllvm,-inline-instr-cost=5000 -Wl,-mllvm,-inline-call-penalty=10000)
    # A round merges functions that differ only in constants. Their callers may then be alike, for the next.
    set(round duplicate-function-elimination,merge-similar-functions,inlining-optimizing)
    set(passes --one-caller-inline-max-function-size=12,--skip-pass=local-cse,${round},${round},${round})
    target_link_options(${game} PRIVATE "$<${wanted}:${costs};-sBINARYEN_EXTRA_PASSES=${passes}>")
endfunction()

# Has each link of an optimised game end by making its two files smaller, unless it has the property RONDO_QUICK_LINK.
# It uses the variables of rondo_add_site.
function(rondo_shrink_after_link game)
    if(NOT RONDO_WASM_OPT)
        execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config${EMCC_SUFFIX} BINARYEN_ROOT
                        OUTPUT_VARIABLE binaryen OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
        find_program(RONDO_WASM_OPT wasm-opt HINTS ${binaryen}/bin NO_CMAKE_FIND_ROOT_PATH REQUIRED)
        mark_as_advanced(RONDO_WASM_OPT)
    endif()
    set(script $<TARGET_FILE:${game}>)
    set(arrange ${CMAKE_CROSSCOMPILING_EMULATOR} ${web}/tools/arrange_wasm.js ${RONDO_WASM_OPT}
                $<PATH:REPLACE_EXTENSION,LAST_ONLY,${script},.wasm>)
    set(wanted $<AND:$<CONFIG:Release,MinSizeRel>,$<NOT:$<BOOL:$<TARGET_PROPERTY:${game},RONDO_QUICK_LINK>>>>)
    rondo_link_for_gzip(${game} ${wanted})
    add_custom_command(
        TARGET ${game} POST_BUILD
        COMMAND "$<${wanted}:${arrange}>"
        COMMAND "$<${wanted}:${minify};${script};--outfile=${script};--allow-overwrite>"
        COMMAND_EXPAND_LISTS VERBATIM)
    add_dependencies(${game} rondo_page)
    file(GLOB modules ${web}/tools/*.js)
    set_property(TARGET ${game} APPEND PROPERTY LINK_DEPENDS ${modules})
endfunction()

# rondo_add_site(<game> <pak, or an empty text>)
#
# Makes the target <game>_site, which fills <RONDO_SITES>/<game>.
function(rondo_add_site game pak)
    set(RONDO_SITES ${CMAKE_BINARY_DIR}/site CACHE PATH "Holds a folder for each game's static site")
    cmake_path(SET web NORMALIZE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../web)
    set(exports _main _game_start _game_frame _game_stop _game_rescue _game_suspend _game_download _game_switch)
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
    set(tools ${CMAKE_BINARY_DIR}/rondo_site_tools)
    set(minify ${CMAKE_CROSSCOMPILING_EMULATOR} ${tools}/node_modules/esbuild/bin/esbuild --minify --format=esm
               --target=es2022 --charset=utf8 --log-level=error)
    if(NOT TARGET rondo_page)
        rondo_add_page()
    endif()
    rondo_shrink_after_link(${game})
    set(head "")
    set(needs_shaper "")
    if(TARGET ${game}_assets)
        set(parts ${CMAKE_BINARY_DIR}/rondo_split_paks/${game})
        set(head ${parts}/assets.pak)
        set(needs_shaper ${parts}/needs_shaper)
        add_custom_command(
            OUTPUT ${head}
            COMMAND rondo::tool split ${pak} -o ${parts}
            DEPENDS rondo::tool ${pak}
            COMMENT "Splitting the pak of ${game} by its load groups"
            VERBATIM)
    endif()
    set(choice ${CMAKE_CURRENT_BINARY_DIR}/${game}_shaper.cpp)
    add_custom_command(
        OUTPUT ${choice}
        COMMAND ${CMAKE_COMMAND} -DOUTPUT=${choice} -DNEEDED=${needs_shaper} -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/RondoChooseShaper.cmake
        DEPENDS ${head}
        COMMENT "Seeing whether the fonts of ${game} need the shaper"
        VERBATIM)
    target_sources(${game} PRIVATE ${choice})
    set_source_files_properties(${choice} PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
    get_property(licences GLOBAL PROPERTY RONDO_TEXT_LICENCES)
    add_custom_target(
        ${game}_site ALL
        COMMAND ${CMAKE_COMMAND} -DSITE=${RONDO_SITES}/${game} -DPAGE=${web}/page -DSCRIPTS=${scripts} -DTOOLS=${tools}
                -DGAME=$<TARGET_FILE:${game}> -DMIXER=$<TARGET_FILE:rondo_worklet> -DPAK=${head}
                -DNEEDS_SHAPER=${needs_shaper} -DTEXT_LICENCES=${licences}
                -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/RondoFillSite.cmake
        DEPENDS ${head}
        VERBATIM)
    add_dependencies(${game}_site ${game} rondo_worklet)
endfunction()
