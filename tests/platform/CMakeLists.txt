rondo_add_tests(platform SOURCES alsa_test.cpp child_process_test.cpp files_test.cpp input_test.cpp players_test.cpp sdl_test.cpp LIBRARIES rondo_platform SDL3::SDL3)
rondo_add_tests(platform_window SOURCES window_test.cpp LIBRARIES test_studio rondo_platform SDL3::SDL3 RondoVulkan::headers)
