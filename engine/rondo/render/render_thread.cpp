#if defined(__linux__)
#include <pthread.h>
#endif

#include <rondo/render/render_thread.hpp>

namespace rondo::render {

RenderThread::RenderThread(Job job, void* argument) : thread_([this, job, argument] { serve(job, argument); }) {
#if defined(__linux__)
    pthread_setname_np(thread_.native_handle(), "rondo-render");  // for profilers
#endif
}

RenderThread::~RenderThread() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_all();
    thread_.join();
}

void RenderThread::start() {
    {
        const std::scoped_lock lock(mutex_);
        busy_ = true;
    }
    changed_.notify_all();
}

void RenderThread::wait() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return !busy_; });
}

void RenderThread::serve(Job job, void* argument) {
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [this] { return busy_ || stopping_; });
        if (!busy_) return;
        lock.unlock();
        job(argument);
        lock.lock();
        busy_ = false;
        changed_.notify_all();
    }
}

}  // namespace rondo::render
