#include <rondo/render/render_thread.hpp>

namespace rondo::render {

struct RenderThread::Parts {
    Job job;
    void* argument;
};

RenderThread::RenderThread(Job job, void* argument) : parts_(std::make_unique<Parts>(job, argument)) {}
RenderThread::~RenderThread() = default;

void RenderThread::start() { parts_->job(parts_->argument); }
void RenderThread::wait() {}

}  // namespace rondo::render
