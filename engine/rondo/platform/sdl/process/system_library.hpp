#pragma once

#include <string>

#include <rondo/base/error.hpp>
#include <rondo/platform/surface.hpp>

struct SDL_SharedObject;

namespace rondo::platform {

/// A library of the player's machine, loaded at run time so that a machine without it can still start a game. It stays
/// loaded until the program ends.
class SystemLibrary {
public:
    explicit SystemLibrary(const char* file);

    /// Points `pointer` at the library's function or object of this name.
    template <class Pointer>
    void find(const char* name, Pointer& pointer) {
        pointer = reinterpret_cast<Pointer>(address_of(name));
    }
    /// Fails if the library is missing, or anything that `find` was asked for.
    [[nodiscard]] const Expected<>& status() const { return status_; }

private:
    DriverFunction address_of(const char* name);

    std::string file_;
    SDL_SharedObject* object_;
    Expected<> status_;
};

}  // namespace rondo::platform
