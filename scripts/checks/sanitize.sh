# shellcheck shell=bash
# The body of `./dev check sanitize [CTEST FLAG...]`: the threaded tests under ThreadSanitizer, then every test under
# AddressSanitizer and UBSan. A test program counts as threaded if its name ends in _threads.

need play software-gpu test lint  # which has Clang: it builds these a third faster than GCC
activate
cd "${root:?}" || exit

export TSAN_OPTIONS="halt_on_error=1 ${TSAN_OPTIONS:-}"
export UBSAN_OPTIONS="print_stacktrace=1 ${UBSAN_OPTIONS:-}"
export LSAN_OPTIONS="suppressions='$root/scripts/checks/driver_leaks.txt' print_suppressions=0 ${LSAN_OPTIONS:-}"
export VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING=1  # a leak in a driver that has been unloaded has no name

if [[ -n ${short?} ]]; then
    leave_out "ThreadSanitizer, and all tests but those of scenes"
    make_targets sanitize-short scene_test
    ctest --preset sanitize-short --parallel "${jobs:?}" -L '^scene$' "$@"
    return
fi

configure sanitize-thread
mapfile -t threaded < <(ninja -C build/sanitize-thread -t targets all | sed -n 's/^\([a-z_]*_threads_test\): .*/\1/p')
((${#threaded[@]})) || die "no test program's name ends in _threads, so ThreadSanitizer would check nothing"
make_targets sanitize-thread "${threaded[@]}"
ctest --preset sanitize-thread --parallel "${jobs:?}" -L '_threads$' "$@"

make_targets sanitize-address all
ctest --preset sanitize-address --parallel "$jobs" "$@"
