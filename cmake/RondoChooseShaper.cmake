# A script: writes the source file OUTPUT, which keeps the shaper out of a site unless `rondo split` has left the file
# NEEDED. It is rewritten only when the answer changes, so a new asset does not link the game again.

if(EXISTS "${NEEDED}")
    file(CONFIGURE OUTPUT ${OUTPUT} CONTENT "// This site's fonts need the shaper, which rondo::sim has.\n")
else()
    file(COPY_FILE ${CMAKE_CURRENT_LIST_DIR}/without_shaper.cpp.in ${OUTPUT} ONLY_IF_DIFFERENT)
endif()
