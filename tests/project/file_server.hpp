#pragma once

#include <map>
#include <string>
#include <thread>

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <rondo/base/error.hpp>

namespace test {

/// Serves a few files over HTTP on a free port of the loopback address, for as long as it lives.
class FileServer {
public:
    explicit FileServer(std::map<std::string, std::string> files) : files_(std::move(files)) {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        auto* general = reinterpret_cast<sockaddr*>(&address);
        socklen_t size = sizeof address;
        const bool listening =
            bind(socket_, general, size) == 0 && listen(socket_, 4) == 0 && getsockname(socket_, general, &size) == 0;
        RONDO_ASSERT(listening, "cannot listen on the loopback address");
        url_ = rondo::format_text("http://127.0.0.1:{}", ntohs(address.sin_port));
        thread_ = std::thread([this] {
            for (int client = 0; (client = accept(socket_, nullptr, nullptr)) >= 0; close(client)) answer(client);
        });
    }
    FileServer(const FileServer&) = delete;
    FileServer& operator=(const FileServer&) = delete;
    ~FileServer() {
        shutdown(socket_, SHUT_RDWR);
        thread_.join();
        close(socket_);
    }

    [[nodiscard]] const std::string& url() const { return url_; }

private:
    void answer(int client) const {
        std::string request;
        for (char c = 0; !request.ends_with("\r\n\r\n") && read(client, &c, 1) == 1;) request += c;
        const auto file =
            request.starts_with("GET ") ? files_.find(request.substr(4, request.find(' ', 4) - 4)) : files_.end();
        const std::string reply =
            file == files_.end() ? "HTTP/1.0 404 Not Found\r\n\r\n" : "HTTP/1.0 200 OK\r\n\r\n" + file->second;
        send(client, reply.data(), reply.size(), MSG_NOSIGNAL);
    }

    std::map<std::string, std::string> files_;
    int socket_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    std::string url_;
    std::thread thread_;
};

}  // namespace test
