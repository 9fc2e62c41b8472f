#include <condition_variable>
#include <mutex>
#include <thread>

#if defined(__linux__)
#include <pthread.h>
#endif

#include <rondo/render/render_thread.hpp>

namespace rondo::render {

struct RenderThread::Impl {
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

RenderThread::RenderThread(Job job, void* argument) : impl_(std::make_unique<Impl>()) {
    impl_->thread = std::thread(&Impl::serve, impl_.get(), job, argument);
#if defined(__linux__)
    pthread_setname_np(impl_->thread.native_handle(), "rondo-render");  // for profilers
#endif
}

RenderThread::~RenderThread() {
    impl_->raise(impl_->stopping);
    impl_->thread.join();
}

void RenderThread::start() { impl_->raise(impl_->busy); }

void RenderThread::wait() {
    std::unique_lock lock(impl_->mutex);
    impl_->changed.wait(lock, [this] { return !impl_->busy; });
}

}  // namespace rondo::render
