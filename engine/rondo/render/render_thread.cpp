#include <condition_variable>
#include <mutex>
#include <thread>

#if defined(__linux__)
#include <pthread.h>
#endif

#include <rondo/render/render_thread.hpp>

namespace rondo::render {

struct RenderThread::Parts {
    std::mutex mutex;
    std::condition_variable changed;
    bool busy = false;
    bool stopping = false;
    std::thread thread;

    void raise(bool& flag) {
        {
            const std::scoped_lock lock(mutex);
            flag = true;
        }
        changed.notify_all();
    }

    void serve(Job job, void* argument) {
        std::unique_lock lock(mutex);
        while (true) {
            changed.wait(lock, [this] { return busy || stopping; });
            if (!busy) return;
            lock.unlock();
            job(argument);
            lock.lock();
            busy = false;
            changed.notify_all();
        }
    }
};

RenderThread::RenderThread(Job job, void* argument) : parts_(std::make_unique<Parts>()) {
    parts_->thread = std::thread(&Parts::serve, parts_.get(), job, argument);
#if defined(__linux__)
    pthread_setname_np(parts_->thread.native_handle(), "rondo-render");  // for profilers
#endif
}

RenderThread::~RenderThread() {
    parts_->raise(parts_->stopping);
    parts_->thread.join();
}

void RenderThread::start() { parts_->raise(parts_->busy); }

void RenderThread::wait() {
    std::unique_lock lock(parts_->mutex);
    parts_->changed.wait(lock, [this] { return !parts_->busy; });
}

}  // namespace rondo::render
