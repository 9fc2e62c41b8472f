#include <boost/asio/write.hpp>

#include <rondo/link/desktop/byte_stream.hpp>

namespace rondo::detail::wire {

void ByteStream::secure(Done done) {
    const Expected<bool> over = tls_ ? tls_->shake_hands() : true;
    if (!over) {
        refusal_ = over.error().message;
        finish(std::move(done), asio::error::connection_aborted, 0);
        return;
    }
    writing_ = tls_ ? std::exchange(tls_->outgoing, {}) : Bytes();
    if (*over) {
        send(0, std::move(done));
        return;
    }
    Done again = [this, then = std::move(done)](ErrorCode error, std::size_t) mutable {
        error ? then(error, 0) : secure(std::move(then));
    };
    send(0, [this, then = std::move(again)](ErrorCode error, std::size_t) mutable {
        error ? then(error, 0) : receive(std::move(then));
    });
}

void ByteStream::read(asio::mutable_buffer out, Done done) {
    if (!tls_ || out.size() == 0) {
        socket_.async_read_some(
            out, [then = std::move(done)](ErrorCode error, std::size_t size) mutable { then(error, size); });
        return;
    }
    const Expected<std::size_t> size = tls_->read({static_cast<std::byte*>(out.data()), out.size()});
    if (!size || *size > 0) {
        finish(std::move(done), size ? ErrorCode() : asio::error::eof, size.value_or(0));
        return;
    }
    receive([this, out, then = std::move(done)](ErrorCode error, std::size_t) mutable {
        error ? then(error, 0) : read(out, std::move(then));
    });
}

void ByteStream::write(Done done) {
    const std::size_t size = writing_.size();
    if (tls_ && !tls_->write(writing_)) {
        finish(std::move(done), asio::error::connection_aborted, 0);
        return;
    }
    if (tls_) writing_ = std::exchange(tls_->outgoing, {});
    send(size, std::move(done));
}

void ByteStream::send(std::size_t size, Done done) {
    asio::async_write(
        socket_, asio::buffer(writing_),
        [size, then = std::move(done)](ErrorCode error, std::size_t) mutable { then(error, error ? 0 : size); });
}

void ByteStream::receive(Done done) {
    reading_.resize(4096);
    socket_.async_read_some(asio::buffer(reading_),
                            [this, then = std::move(done)](ErrorCode error, std::size_t size) mutable {
                                tls_->incoming.insert(tls_->incoming.end(), reading_.data(), reading_.data() + size);
                                then(error, size);
                            });
}

void ByteStream::finish(Done done, ErrorCode error, std::size_t size) {
    asio::post(get_executor(), [then = std::move(done), error, size]() mutable { then(error, size); });
}

void ByteStream::close() {
    ErrorCode ignored;
    socket_.close(ignored);
}

}  // namespace rondo::detail::wire
