#pragma once

#include <memory>
#include <string>

namespace rondo::platform {

/// While it lasts, a crash or a failed assertion prints one more line on its way out. Signals belong to the process, so
/// with several notes the newest is printed.
class CrashNote {
public:
    explicit CrashNote(std::string line);
    CrashNote(const CrashNote&) = delete;
    CrashNote& operator=(const CrashNote&) = delete;
    ~CrashNote();

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rondo::platform
