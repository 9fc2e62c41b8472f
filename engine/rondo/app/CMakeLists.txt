# Opening a pak is the one thing here that a test without a window needs.
set(opening open_assets.cpp inflate.cpp)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(REMOVE_ITEM sources ${opening})
if(EMSCRIPTEN)
    file(GLOB web_sources CONFIGURE_DEPENDS web/*.cpp)
    list(REMOVE_ITEM sources captures.cpp run.cpp)
    list(APPEND sources open_assets.cpp ${web_sources})
    set_source_files_properties(web/web_inflate.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
    target_sources(rondo_sim PRIVATE ${opening})
    find_package(libdeflate REQUIRED GLOBAL)
    target_link_libraries(
        rondo_sim
        PRIVATE $<IF:$<TARGET_EXISTS:libdeflate::libdeflate_shared>,libdeflate::libdeflate_shared,libdeflate::libdeflate_static>)
endif()

add_library(rondo_app STATIC ${sources})
add_library(rondo::app ALIAS rondo_app)
target_link_libraries(rondo_app PUBLIC rondo::sim PRIVATE rondo_audio rondo_devtools rondo_platform rondo_render)

if(RONDO_INSPECTOR)
    file(GLOB sources CONFIGURE_DEPENDS inspector/*.cpp)
    target_sources(rondo_app PRIVATE ${sources})
    target_compile_definitions(rondo_app PRIVATE RONDO_INSPECTOR_FILE="rondo_inspector${CMAKE_SHARED_MODULE_SUFFIX}")
endif()
