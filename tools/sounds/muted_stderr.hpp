#pragma once

#if __has_include(<unistd.h>)
#include <fcntl.h>
#include <unistd.h>
#endif

namespace rondo::cook {

#if __has_include(<unistd.h>)
/// Discards what the process writes to standard error, for as long as it lives: for a library with no quiet setting.
class MutedStderr {
public:
    MutedStderr() {
        if (const int nowhere = open("/dev/null", O_WRONLY); nowhere >= 0) {
            saved_ = dup(STDERR_FILENO);
            if (saved_ >= 0) dup2(nowhere, STDERR_FILENO);
            close(nowhere);
        }
    }
    MutedStderr(const MutedStderr&) = delete;
    MutedStderr& operator=(const MutedStderr&) = delete;
    ~MutedStderr() {
        if (saved_ < 0) return;
        dup2(saved_, STDERR_FILENO);
        close(saved_);
    }

private:
    int saved_ = -1;
};
#else
/// Without POSIX, the library is left to speak.
class MutedStderr {};
#endif

}  // namespace rondo::cook
