add_subdirectory(shaders)

if(EMSCRIPTEN)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp gles/*.cpp web/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/(offscreen_context|png|render_thread).cpp$")
    add_library(rondo_render STATIC ${sources})
    target_link_libraries(rondo_render PUBLIC rondo::sim PRIVATE rondo_platform $<BUILD_LOCAL_INTERFACE:rondo_shader_text>)
    return()
endif()

find_package(Libpng REQUIRED)
find_package(Threads REQUIRED GLOBAL)
find_package(VulkanMemoryAllocator REQUIRED)
# Headers alone: drivers are loaded at run time.
include(RondoFindHeader)
rondo_find_header(VulkanHeaders RondoVulkan::headers vulkan/vulkan_core.h)
rondo_find_header(GlesHeaders RondoGles::headers GLES3/gl3.h)

file(GLOB sources CONFIGURE_DEPENDS *.cpp vulkan/*.cpp gles/*.cpp)
add_library(rondo_render STATIC ${sources})
add_dependencies(rondo_render rondo_spirv)
target_link_libraries(
    rondo_render
    PUBLIC rondo::sim
    PRIVATE rondo_platform
            $<BUILD_LOCAL_INTERFACE:rondo_shader_text>
            $<BUILD_LOCAL_INTERFACE:RondoVulkan::headers>
            $<BUILD_LOCAL_INTERFACE:RondoGles::headers>
            $<BUILD_LOCAL_INTERFACE:GPUOpen::VulkanMemoryAllocator>
            Libpng::png
            Threads::Threads)
# It runs only when something is first made, and optimising it would take longer than the rest of this folder.
set_source_files_properties(vulkan/allocator.cpp PROPERTIES COMPILE_OPTIONS ${rondo_unoptimised})
