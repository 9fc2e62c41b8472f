#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

#include <rondo/base/callback.hpp>
#include <rondo/base/error.hpp>

// Copies of this process, and the memory that they share. Only Linux has this, and only rondo::hunt links it.
namespace rondo::platform {

/// Zeros that every later copy of this process shares. A page takes no memory until it is touched.
[[nodiscard]] std::shared_ptr<void> shared_memory(std::size_t size);

/// Such memory as values. No constructor runs, so all zeros must be a `T`, and a `T` must own no other memory.
template <class T>
class SharedArray {
public:
    explicit SharedArray(std::size_t size = 1) : memory_(shared_memory(size * sizeof(T))), size_(size) {}

    [[nodiscard]] T* operator->() const { return static_cast<T*>(memory_.get()); }
    [[nodiscard]] T& operator*() const { return *operator->(); }
    [[nodiscard]] T& operator[](std::size_t index) const { return all()[index]; }
    [[nodiscard]] std::span<T> all() const { return {operator->(), size_}; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    std::shared_ptr<void> memory_;
    std::size_t size_;
};

/// A mutex for every later copy of this process. One that dies with it held lets it go.
class SharedLock {
public:
    SharedLock();
    void lock();
    void unlock();

private:
    std::shared_ptr<void> mutex_;
};

/// A copy of this process that runs one function. It is deaf to Ctrl-C, ends with this one, and prints to nowhere
/// unless that is kept.
class Fork {
public:
    enum class Output : bool { dropped, kept };

    /// Call it with no other thread running. If the system refuses, this process ends with the error.
    [[nodiscard]] static Fork start(detail::Callback<> body, Output output = Output::dropped);

    /// Waits so long for it and all its own copies to end, and says whether they have.
    [[nodiscard]] bool wait(int milliseconds);
    /// Ends it at once.
    void kill();
    /// The last of what it has printed, if that is kept.
    [[nodiscard]] std::string output() const;

private:
    struct Impl;
    std::shared_ptr<Impl> impl_;
};

/// A sleeping copy of this process, which goes on in its place if it dies.
class Spare {
public:
    /// Makes a new one, and ends the last. It returns false here, and true in the copy once this process has died.
    [[nodiscard]] bool renew();

private:
    int id_ = 0;
    int pipe_ = -1;
};

/// Makes this process the parent of the spares that take over, and gives its id.
int adopt_spares();
/// Whether there is a process with this id. A signal handler may call it.
[[nodiscard]] bool is_running(int id);
/// Lets the system forget the children that have ended.
void reap_children();
/// Ends this process, and runs no destructor.
[[noreturn]] void end_process();

/// CPU seconds that this process has used; and that it and all its ended children have.
[[nodiscard]] double own_cpu_seconds();
[[nodiscard]] double family_cpu_seconds();
/// The bytes that this process has in memory, less `shared_memory` and files. A signal handler may call it.
[[nodiscard]] std::size_t private_memory();
/// How many cores this process may run on.
[[nodiscard]] int usable_cores();

}  // namespace rondo::platform
