#include <thread>

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <rondo/rondo.hpp>

#include "support/print.hpp"
#include "support/shell.hpp"

// Whole programs in a match, on loopback and in real time.
namespace online_test {
namespace {

using namespace rondo;
using testing::ContainsRegex;
using testing::HasSubstr;

constexpr const char* arena_program = BUILD_DIR "/bin/arena";

std::vector<std::string> arena_with(std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"timeout", "60", arena_program, "--headless"});
    return flags;
}

std::string invitation_of(const test::Process& host) {
    for (int tries = 0; tries < 1000 && !host.out().contains('\n'); ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    const std::string line = host.out().substr(0, host.out().find('\n'));
    EXPECT_THAT(line, testing::StartsWith("invite=")) << host.err();
    return line.substr(line.find('=') + 1);
}

TEST(ArenaOnline, FourBotsAndASpectatorEndOnOneHashAndEachRecordingReplays) {
    const test::TempDir files;
    const auto seat = [&](const std::string& name, std::vector<std::string> flags) {
        flags.insert(flags.end(), {"--bot", "--ticks", "240", "--lag", "60:10:3", "--record", files / name});
        return std::make_unique<test::Process>(arena_with(flags));
    };
    std::vector<std::unique_ptr<test::Process>> seats;
    seats.push_back(seat("0", {"--host", "127.0.0.1:0", "--players", "4", "--dump-state", files / "dump"}));
    const std::string invitation = invitation_of(*seats[0]);
    for (const char* name : {"1", "2", "3", "4"})
        seats.push_back(seat(name, {seats.size() == 1 ? "--spectate" : "--join", invitation}));

    const std::string last_line = test::lines_of(seats[0]->wait().out).back();
    EXPECT_THAT(last_line, testing::StartsWith("tick=240 hash="));
    EXPECT_THAT(test::content_of(files / "dump"), HasSubstr("\"players\": 4"));
    for (std::size_t i = 1; i < seats.size(); ++i) {
        const test::Outcome end = seats[i]->wait();
        EXPECT_EQ(end.status, 0) << end;
        EXPECT_EQ(end.out, last_line + "\n");
        EXPECT_THAT(end.err,
                    ContainsRegex("rollbacks=[0-9]+ stalls=[0-9]+ desyncs=0 sent=[1-9][0-9]+ received=[1-9][0-9]+"));
        const test::Outcome replay = test::run(arena_with({"--replay", files / std::to_string(i)}));
        EXPECT_EQ(replay.status, 0) << replay;
        EXPECT_EQ(replay.out, end.out);
    }
}

TEST(ArenaOnline, AScriptDrivesTheSeatsOwnPlayerAndEachSeatStoresOnlyItsOwnData) {
    const test::TempDir files;
    files.write("host.txt", "30 tap confirm\n");
    files.write("guest.txt", "100 axis move 0 -1\n");
    files.write("host/profile.json", R"({"rondo_profile": 1, "shared": {"Records": {"best_score": 111000}}})");
    files.write("guest/profile.json", R"({"rondo_profile": 1, "shared": {"Records": {"best_score": 222000}}})");
    const auto seat = [&](const std::string& name, std::vector<std::string> flags) {
        flags.insert(flags.end(), {"--ticks", "120", "--script", files / (name + ".txt"), "--data-dir", files / name});
        return arena_with(flags);
    };
    test::Process host(seat("host", {"--host", "127.0.0.1:0", "--players", "2", "--dump-state", files / "dump"}));
    const test::Outcome guest = test::run(seat("guest", {"--join", invitation_of(host)}));
    EXPECT_THAT(host.wait().out, testing::EndsWith(guest.out));
    const std::string dump = test::content_of(files / "dump");
    EXPECT_THAT(dump, testing::AllOf(HasSubstr("111000"), HasSubstr("222000"), HasSubstr("-480")));
    EXPECT_THAT(test::content_of(files / "host/profile.json"), testing::Not(HasSubstr("222000")));
    EXPECT_THAT(test::content_of(files / "guest/profile.json"), testing::Not(HasSubstr("111000")));
    for (const char* name : {"host", "guest"}) EXPECT_FALSE(test::exists(files / name + "/slots/suspended.slot"));
}

TEST(ArenaOnline, AnotherGameIsRefusedInOneLine) {
    test::Process host(arena_with({"--host", "127.0.0.1:0"}));
    const test::Outcome guest = test::run({BUILD_DIR "/bin/catch", "--headless", "--join", invitation_of(host)});
    EXPECT_EQ(guest.status, 1);
    EXPECT_THAT(guest.err, testing::MatchesRegex("error: that match is of Arena, and this is [A-Za-z ]+\n"));
}

// Two seats on a pair of local sockets.
class PairTransport final : public Transport {
public:
    PairTransport(int socket, SeatId self)
        : socket_(socket),
          events_{{TransportEvent::Kind::joined, 3 - self},
                  {TransportEvent::Kind::host, 1, 1},
                  {TransportEvent::Kind::opened, self}},
          other_(3 - self) {}

    std::optional<TransportEvent> poll() override {
        if (events_.empty()) {
            Bytes bytes(max_datagram);
            const auto size = recv(socket_, bytes.data(), bytes.size(), MSG_DONTWAIT);
            if (size <= 0) return {};
            bytes.resize(static_cast<std::size_t>(size));
            return TransportEvent{TransportEvent::Kind::datagram, other_, 0, bytes};
        }
        TransportEvent event = std::move(events_.back());
        events_.pop_back();
        return event;
    }
    void send(SeatId /*to*/, ByteView datagram) override {
        ::send(socket_, datagram.data(), datagram.size(), MSG_DONTWAIT);
    }
    void flush() override {}
    void drop(SeatId /*seat*/) override {}
    [[nodiscard]] std::string invitation() const override { return "pair"; }

private:
    int socket_;
    std::vector<TransportEvent> events_;  // the next is last
    SeatId other_;
};

struct Duel {
    bool guest_has_fired = false;

    void update(Tick& t) { guest_has_fired |= t.input.player(1).down("fire"); }
};

TEST(OwnTransport, CarriesAMatchInThePlaceOfRondosOwn) {
    const test::TempDir files;
    std::array<int, 2> sockets{};
    ASSERT_EQ(socketpair(AF_UNIX, SOCK_DGRAM, 0, sockets.data()), 0);
    const auto open = [&](const TransportRequest& request) -> Expected<std::unique_ptr<Transport>> {
        if (request.text != "pair") return fail("it has been asked for '{}'", request.text);
        return std::make_unique<PairTransport>(sockets[request.hosts ? 0 : 1], request.hosts ? 1 : 2);
    };
    const auto start = [&](std::vector<const char*> flags) {
        const pid_t seat = fork();
        if (seat != 0) return seat;
        alarm(60);
        const std::string dump = files / flags[0];
        flags.insert(flags.begin(), {"duel", "--headless", "--ticks", "30", "--dump-state", dump.c_str()});
        const auto fire = [](const Simulation& /*game*/, VirtualInput input) { input.hold("fire", true); };
        _exit(run<Duel>(static_cast<int>(flags.size()), flags.data(), {.before_tick = fire, .open_transport = open}));
    };
    for (const pid_t seat : {start({"--host", "pair", "--players", "2"}), start({"--join", "pair"})}) {
        int status = -1;
        waitpid(seat, &status, 0);
        EXPECT_EQ(status, 0);
    }
    for (const int socket : sockets) close(socket);
    EXPECT_THAT(test::content_of(files / "--host"), HasSubstr("\"guest_has_fired\": true"));
    EXPECT_EQ(test::content_of(files / "--join"), test::content_of(files / "--host"));
}

}  // namespace
}  // namespace online_test
