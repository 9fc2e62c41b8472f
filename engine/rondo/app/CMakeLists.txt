# Opening a pak is the one thing here that a test without a window needs.
target_sources(rondo_sim PRIVATE open_assets.cpp)
find_package(libdeflate REQUIRED GLOBAL)
target_link_libraries(
    rondo_sim
    PRIVATE $<IF:$<TARGET_EXISTS:libdeflate::libdeflate_shared>,libdeflate::libdeflate_shared,libdeflate::libdeflate_static>)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/open_assets.cpp$")
add_library(rondo_app STATIC ${sources})
add_library(rondo::app ALIAS rondo_app)
target_link_libraries(rondo_app PUBLIC rondo::sim PRIVATE rondo_audio rondo_devtools rondo_platform rondo_render)

if(RONDO_INSPECTOR)
    file(GLOB sources CONFIGURE_DEPENDS inspector/*.cpp)
    target_sources(rondo_app PRIVATE ${sources})
    target_compile_definitions(rondo_app PRIVATE RONDO_INSPECTOR_FILE="rondo_inspector${CMAKE_SHARED_MODULE_SUFFIX}")
endif()
