// In saves of the first release, a conversation is a sequence of steps.
#include "lantern/speech.hpp"

namespace lantern {
namespace {

// clang-format off
struct Line { std::string who, key; Timer appearing; };
struct Choice { std::string question; std::vector<std::string> answers; MenuPanel menu; };
struct WalkTo { std::string object; };
struct TakeFlame { Flame share{}; Duration length; };
enum class PartKind { step, in_order, together, branch };
enum class Phase { waiting, playing, done };
struct Part { PartKind kind{}; Phase phase{}; int step = -1, end = 0; std::optional<Duration> due;
              std::uint32_t started = 0; bool asks = false, passed = false; std::optional<int> answer; };
struct Plan { std::vector<Part> parts; Instant origin; };
// clang-format on
using OldStep = std::variant<steps::Wait, Line, Choice, WalkTo, TakeFlame>;

// Between two lines it is the one that was read last.
std::string place_of(const OldStep& step) {
    if (const auto* line = std::get_if<Line>(&step)) return "line:" + line->key;
    if (const auto* walk = std::get_if<WalkTo>(&step)) return walk->object == "rug" ? "Hearth" : "line:house.3";
    if (const auto* take = std::get_if<TakeFlame>(&step))
        return take->share == Flame::half ? "line:house.half.1" : "line:house.whole.1";
    return std::holds_alternative<Choice>(step) ? "line:house.ask" : "Dawn";
}

}  // namespace

void Speech::migrate(const SavedFields& old) {
    const auto script = old.get<std::vector<OldStep>>("steps");
    const auto plan = old.get<Plan>("plan");
    if (!script.empty()) talk.start(place_of(script[0]));
    for (const Part& part : plan.parts) {
        const bool is_step = part.step >= 0 && part.step < std::ssize(script);
        if (is_step && part.phase == Phase::playing) talk.start(place_of(script[part.step]));
    }
    old.mark_approximate({"talk", "box"});
}

}  // namespace lantern
