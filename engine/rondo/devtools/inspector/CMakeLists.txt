rondo_add_sources(rondo_devtools)

file(GLOB sources CONFIGURE_DEPENDS panels/*.cpp)
add_library(rondo_inspector MODULE ${sources})
add_library(rondo::inspector ALIAS rondo_inspector)
set_target_properties(
    rondo_inspector PROPERTIES PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_link_libraries(rondo_inspector PRIVATE $<COMPILE_ONLY:rondo::sim> ${IMGUI_LIBRARY})
target_include_directories(rondo_inspector SYSTEM PRIVATE ${IMGUI_INCLUDE_DIR})
# Its time goes in Dear ImGui, and every first build pays for optimising it.
target_compile_options(rondo_inspector PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
