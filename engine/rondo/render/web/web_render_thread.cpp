#include <rondo/render/render_thread.hpp>

namespace rondo::render {

struct RenderThread::Impl {
    Job job;
    void* argument;
};

RenderThread::RenderThread(Job job, void* argument) : impl_(std::make_unique<Impl>(job, argument)) {}
RenderThread::~RenderThread() = default;

void RenderThread::start() { impl_->job(impl_->argument); }
void RenderThread::wait() {}

}  // namespace rondo::render
