#include <cstdio>
#include <cstdlib>

#include <rondo/base/error.hpp>
#include <rondo/base/failure.hpp>

namespace rondo {

void detail::assertion_failed(const char* file, int line, fmt::string_view format, fmt::format_args args) {
    log_line("assertion failed: {} ({}:{})", vformat_text(format, args), file, line);
    run_failure_hooks();
    std::abort();
}

void exit_with(const Error& error) {
    log_line("error: {}", error.message);
    detail::run_failure_hooks();
    std::fflush(nullptr);
    std::_Exit(1);  // other threads still run, so static destructors must not
}

}  // namespace rondo
