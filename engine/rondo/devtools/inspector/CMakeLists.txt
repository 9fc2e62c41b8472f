file(GLOB sources CONFIGURE_DEPENDS panels/*.cpp)
add_library(rondo_panels MODULE ${sources})
add_library(rondo::panels ALIAS rondo_panels)
set_target_properties(
    rondo_panels
    PROPERTIES PREFIX "" OUTPUT_NAME rondo_inspector CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_link_libraries(rondo_panels PRIVATE $<COMPILE_ONLY:rondo::sim> ${IMGUI_LIBRARY})
target_include_directories(rondo_panels SYSTEM PRIVATE ${IMGUI_INCLUDE_DIR})
# Its time goes in Dear ImGui, and every first build pays for optimising it.
target_compile_options(rondo_panels PRIVATE ${rondo_unoptimised})
