set(compiled "")
foreach(stage vert frag)
    add_custom_command(
        OUTPUT bare_${stage}.inc
        COMMAND ${RONDO_GLSLANG} --quiet -V -x -o bare_${stage}.inc ${CMAKE_CURRENT_SOURCE_DIR}/bare.${stage}
        DEPENDS bare.${stage}
        VERBATIM)
    list(APPEND compiled bare_${stage}.inc)
endforeach()
add_custom_target(bench_sprites_shaders DEPENDS ${compiled})
add_dependencies(rondo_generated_sources bench_sprites_shaders)

add_executable(bench_sprites main.cpp with_rondo.cpp with_sdl.cpp with_vulkan.cpp)
add_dependencies(bench_sprites bench_sprites_shaders)
target_include_directories(bench_sprites PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(
    bench_sprites PRIVATE bench_support rondo_render rondo_platform SDL3::SDL3 RondoVulkan::headers
                          GPUOpen::VulkanMemoryAllocator)
