#include "cook/former_names.hpp"

#include <algorithm>

namespace rondo::cook {
namespace {

constexpr std::size_t most_former_names = 1'000'000;

// Calls `visit(head, rest)` for the whole name, and then for each folder or sheet that it is in, nearest first.
void each_head(std::string_view name, const auto& visit) {
    for (std::size_t end = name.size(); end != std::string_view::npos && end > 0;
         end = name.find_last_of("/#", end - 1)) {
        visit(name.substr(0, end), name.substr(end));
    }
}

// Works back from each asset through the steps that could have led to its name.
class NameHistory {
public:
    struct Former {
        std::string_view present;
        std::string_view step;  // the old name in the step that gave it
    };

    std::map<std::string, Former> former;
    std::set<std::string_view> steps_taken;

    explicit NameHistory(const Renames& renames) {
        for (const auto& [from, to] : renames.steps) sources_.emplace(to, from);
    }

    void trace(std::string_view name, std::string_view present) {
        each_head(name, [&](std::string_view head, std::string_view rest) {
            for (auto [step, end] = sources_.equal_range(head); step != end && !exhausted(); ++step) {
                const std::string_view from = step->second;
                if (!on_the_way_.insert(from).second) continue;
                ++found_;
                steps_taken.insert(from);
                const auto [old, added] = former.try_emplace(format_text("{}{}", from, rest), Former{present, from});
                // A step for one file overrules one for its folder.
                if (from.size() > old->second.step.size()) old->second = {present, from};
                if (old->second.present == present) trace(old->first, present);
                on_the_way_.erase(from);
            }
        });
    }

    [[nodiscard]] bool exhausted() const { return found_ > most_former_names; }

private:
    std::multimap<std::string_view, std::string_view> sources_;  // from a new name to its old ones
    std::set<std::string_view> on_the_way_;
    std::size_t found_ = 0;
};

Bytes former_entry(std::string_view present, bool shared) {
    detail::ByteWriter entry;
    entry.put(static_cast<std::uint8_t>(shared));
    entry.put_bytes(bytes_of(present));
    return entry.take();
}

}  // namespace

std::vector<Error> add_former_names(const Renames& renames, const PresentNames& present, detail::PakWriter& pak) {
    std::vector<Error> errors;
    const auto refuse = [&](std::string_view cause) {
        errors.push_back({format_text("{}: \"renamed\" {}", renames.manifest, cause)});
    };
    NameHistory history(renames);
    for (const auto& [from, to] : renames.steps) {
        if (!to.empty()) continue;
        history.steps_taken.insert(from);
        history.former.try_emplace(from, NameHistory::Former{{}, from});
        history.trace(from, {});
    }
    for (const auto& [name, kinds] : present.assets) history.trace(name, name);
    if (history.exhausted()) {
        refuse(format_text("gives more than {} former names; remove the oldest", most_former_names));
        return errors;
    }
    for (const auto& [from, to] : renames.steps) {
        if (history.steps_taken.contains(from)) continue;
        refuse(format_text(R"(leads from "{}" to "{}", which no asset is called; give the name as code has it)", from,
                           to));
    }

    for (const auto& [name, was] : history.former) {
        const auto still = present.assets.find(name);
        // A sound may keep the name that a map has given up. Another map cannot take it, as old saves mean the first.
        if (still != present.assets.end() && !was.present.empty() &&
            std::ranges::includes(still->second, present.assets.at(was.present))) {
            if (name == was.step && name != was.present) {
                refuse(format_text(R"(has "{}" for a former name of "{}", but it is still in use; rename one)", name,
                                   was.present));
            }
            continue;
        }
        const bool shared = still != present.assets.end() || present.labels.contains(name);
        pak.add(detail::former_name_kind, name, former_entry(was.present, shared));
    }
    return errors;
}

}  // namespace rondo::cook
