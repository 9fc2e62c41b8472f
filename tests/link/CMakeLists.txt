rondo_add_tests(
    link
    SOURCES crypto_test.cpp invitation_test.cpp protocol_test.cpp safety_test.cpp socket_test.cpp
    LIBRARIES rondo_link
    HOST_SOURCES command_test.cpp
    HOST_DEPENDS rondo_tool
    HOST_DEFINES RONDO_TOOL="$<TARGET_FILE:rondo_tool>")
