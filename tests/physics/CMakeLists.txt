rondo_add_tests(
    physics SOURCES contacts_test.cpp crush_test.cpp energy_test.cpp heap_test.cpp mass_ratio_test.cpp motion_test.cpp parallel_test.cpp
                    paths_test.cpp properties_test.cpp slide_test.cpp state_test.cpp)
rondo_add_tests(
    rigid SOURCES rigid_contact_test.cpp rigid_joint_test.cpp rigid_motion_test.cpp rigid_shape_test.cpp
                  rigid_stack_test.cpp scrapyard_test.cpp)
