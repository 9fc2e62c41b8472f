# Opening a pak is the one thing here that a test without a window needs.
set(opening open_assets.cpp inflate.cpp)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp ../store/folder/*.cpp)
list(REMOVE_ITEM sources ${opening})
if(EMSCRIPTEN)
    file(GLOB own CONFIGURE_DEPENDS web/*.cpp)
    list(APPEND sources open_assets.cpp ${own})
    set_source_files_properties(web/web_inflate.cpp
                                PROPERTIES COMPILE_DEFINITIONS snprintf=rondo_snprintf SKIP_UNITY_BUILD_INCLUSION ON)
else()
    file(GLOB own CONFIGURE_DEPENDS desktop/*.cpp)
    list(APPEND sources ${own})
    target_sources(rondo_sim PRIVATE ${opening})
    find_package(Deflate REQUIRED)
    target_link_libraries(rondo_sim PRIVATE Deflate::deflate)
endif()

add_library(rondo_app STATIC ${sources})
add_library(rondo::app ALIAS rondo_app)
target_link_libraries(rondo_app PUBLIC rondo::sim PRIVATE rondo_audio rondo_devtools rondo_link rondo_platform rondo_render)
target_compile_definitions(rondo_app PRIVATE RONDO_VERSION="${PROJECT_VERSION}")

if(RONDO_INSPECTOR)
    # All of the inspector but its panels: a library apart, so that a shipped game has none of it.
    file(GLOB sources CONFIGURE_DEPENDS inspector/*.cpp ../devtools/inspector/*.cpp)
    add_library(rondo_inspector STATIC ${sources})
    add_library(rondo::inspector ALIAS rondo_inspector)
    target_link_libraries(rondo_inspector PUBLIC rondo::app)
    target_compile_definitions(
        rondo_inspector
        PRIVATE RONDO_INSPECTOR_FILE="rondo_inspector${CMAKE_SHARED_MODULE_SUFFIX}"
        INTERFACE RONDO_HAS_INSPECTOR)
endif()
