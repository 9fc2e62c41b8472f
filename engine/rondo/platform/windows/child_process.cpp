#include <array>

#include <rondo/platform/process/child_process.hpp>
#include <rondo/platform/windows/win32.hpp>

// SDL 3.2 has no way to start a program without a console window.
namespace rondo::platform {
namespace {

constexpr UINT killed_status = 128 + 9;

// As the C runtime splits it: backslashes are plain, unless they come before a quote.
std::wstring command_line_of(const std::vector<std::string>& command) {
    std::string line;
    for (const std::string& word : command) {
        line += line.empty() ? "\"" : " \"";
        std::size_t backslashes = 0;
        for (const char c : word) {
            if (c == '"') line.append(backslashes + 1, '\\');
            backslashes = c == '\\' ? backslashes + 1 : 0;
            line += c;
        }
        line.append(backslashes, '\\') += '"';
    }
    return win32::utf16(line);
}

win32::Handle inheritable(HANDLE handle) {
    HANDLE copy = nullptr;
    DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
    return win32::own(copy);
}

struct Pipe {
    Pipe() {
        HANDLE from = nullptr;
        HANDLE to = nullptr;
        if (!CreatePipe(&from, &to, nullptr, 0)) return;
        reader.reset(from);
        writer.reset(to);
    }

    win32::Handle reader;
    win32::Handle writer;
};

}  // namespace

struct ChildProcess::Impl {
    win32::Handle process;
    win32::Handle input;
    win32::Handle output;
};

Expected<ChildProcess> ChildProcess::start(const std::vector<std::string>& command, const ChildOptions& options) {
    ChildProcess child;
    child.impl_ = std::make_shared<Impl>();
    win32::Handle input = inheritable(GetStdHandle(STD_INPUT_HANDLE));
    win32::Handle output =
        inheritable(GetStdHandle(options.output == ChildOutput::log ? STD_ERROR_HANDLE : STD_OUTPUT_HANDLE));
    const win32::Handle log = inheritable(GetStdHandle(STD_ERROR_HANDLE));
    if (options.tethered) {
        Pipe pipe;
        input = inheritable(pipe.reader.get());
        child.impl_->input = std::move(pipe.writer);
    }
    if (options.output == ChildOutput::pipe) {
        Pipe pipe;
        output = inheritable(pipe.writer.get());
        child.impl_->output = std::move(pipe.reader);
    }

    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = input.get();
    startup.hStdOutput = output.get();
    startup.hStdError = log.get();
    // A child shares our console if we have one, and would otherwise be given a window.
    const DWORD flags = GetConsoleCP() == 0 ? CREATE_NO_WINDOW : 0;
    PROCESS_INFORMATION started{};
    std::wstring line = command_line_of(command);
    if (!CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, flags, nullptr, nullptr, &startup, &started))
        return fail("{}: cannot be started ({})", command[0], win32::cause().error().message);
    CloseHandle(started.hThread);
    child.impl_->process.reset(started.hProcess);
    return child;
}

std::optional<int> ChildProcess::ending(bool block) {
    DWORD code = 0;
    if (WaitForSingleObject(impl_->process.get(), block ? INFINITE : 0) != WAIT_OBJECT_0 ||
        !GetExitCodeProcess(impl_->process.get(), &code)) {
        return std::nullopt;
    }
    return static_cast<int>(code);
}

std::string ChildProcess::take_output() {
    std::array<char, 4096> text;
    DWORD count = 0;
    const bool read = PeekNamedPipe(impl_->output.get(), nullptr, 0, nullptr, &count, nullptr) && count > 0 &&
                      ReadFile(impl_->output.get(), text.data(), static_cast<DWORD>(text.size()), &count, nullptr);
    return {text.data(), read ? count : 0};
}

std::string ChildProcess::read_output() {
    std::string all;
    std::array<char, 4096> text;
    for (DWORD count = 0; ReadFile(impl_->output.get(), text.data(), static_cast<DWORD>(text.size()), &count, nullptr);)
        all.append(text.data(), count);
    return all;
}

void ChildProcess::end_input() { impl_->input.reset(); }

void ChildProcess::kill() { TerminateProcess(impl_->process.get(), killed_status); }

}  // namespace rondo::platform
