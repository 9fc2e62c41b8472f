# What a site holds for sound, in this folder of the build: mixer.wasm; fallback/, which only the browsers that need it
# download; and ogv.txt, the licences of the decoder in there.

set(fallback ${CMAKE_CURRENT_BINARY_DIR}/fallback)

function(rondo_add_worklet name mixer folder)
    add_executable(${name} web/worklet.cpp)
    target_link_libraries(${name} PRIVATE ${mixer})
    set_target_properties(${name} PROPERTIES OUTPUT_NAME mixer SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${folder})
    set(exports open reserve take_clips take_commands open_stream stream_room take_frames render)
    list(TRANSFORM exports PREPEND _mixer_)
    list(JOIN exports , exports)
    target_link_options(
        ${name} PRIVATE --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=4MB -sMALLOC=emmalloc
                        -sEXPORTED_FUNCTIONS=${exports} -Wno-version-check)
endfunction()

target_compile_options(rondo_mixer PRIVATE -Os -msimd128)
rondo_add_worklet(rondo_worklet rondo_mixer ${CMAKE_CURRENT_BINARY_DIR})

# For Safari before 16.4, which has no wasm SIMD.
add_library(rondo_scalar_mixer STATIC ${mixer_sources})
target_link_libraries(rondo_scalar_mixer PUBLIC rondo::sim)
target_compile_options(rondo_scalar_mixer PRIVATE -Os)
rondo_add_worklet(rondo_scalar_worklet rondo_scalar_mixer ${fallback})

# For Safari before 18.4, which has no Ogg: libvorbis, as ogv.js builds it.
set(vorbis ${PROJECT_SOURCE_DIR}/web/vorbis)
rondo_npm_commands(${vorbis})
set(ogv node_modules/ogv/dist)
add_custom_command(
    OUTPUT ${fallback}/vorbis.js ${fallback}/vorbis.wasm ogv.txt
    ${npm_commands}
    COMMAND ${CMAKE_COMMAND} -E copy ${ogv}/ogv-decoder-audio-vorbis-wasm.wasm fallback/vorbis.wasm
    COMMAND ${CMAKE_COMMAND} -E cat ${ogv}/ogv-decoder-audio-vorbis-wasm.js ${vorbis}/worker.js > fallback/vorbis.js
    COMMAND ${CMAKE_COMMAND} -E cat ${ogv}/COPYING ${ogv}/COPYING-ogg.txt ${ogv}/COPYING-vorbis.txt > ogv.txt
    DEPENDS ${vorbis}/package.json ${vorbis}/package-lock.json ${vorbis}/worker.js
    COMMENT "Installing libvorbis for the page, with npm"
    VERBATIM)
add_custom_target(rondo_vorbis_worker DEPENDS ${fallback}/vorbis.js)
add_dependencies(rondo_worklet rondo_scalar_worklet rondo_vorbis_worker)
