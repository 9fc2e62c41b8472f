#include <rondo/hunt/play/symptom.hpp>

namespace rondo::detail::hunt {
namespace {

FaultKind kind_of(const platform::Death& death) {
    using Cause = platform::Death::Cause;
    switch (death.cause) {
        case Cause::failure:
            return death.message.view().starts_with("assertion") ? FaultKind::assertion : FaultKind::error;
        case Cause::sanitizer:
            return FaultKind::sanitizer;
        case Cause::hang:
            return FaultKind::hang;
        case Cause::memory:
            return FaultKind::memory;
        default:
            return FaultKind::crash;
    }
}

}  // namespace

Symptom Symptom::of(FaultKind kind, std::uint64_t tick, std::string_view subject, std::string_view message) {
    Symptom symptom{.kind = kind, .phase = Phase::tick, .tick = tick};
    symptom.subject.assign(subject);
    symptom.death.message.assign(message);
    return symptom;
}

std::uint64_t Symptom::key() const {
    std::uint64_t hash = fold(hash_name(subject.view()), std::to_underlying(kind));
    for (const std::uint64_t address : std::span(death.stack).first(death.depth)) hash = fold(hash, address);
    return hash;
}

Symptom Witness::take_symptom() {
    const Symptom symptom{.kind = kind_of(death), .phase = phase, .twinned = twinned, .tick = tick, .death = death};
    death = {};
    return symptom;
}

std::string without_numbers(std::string_view text) {
    std::string plain;
    for (const char c : text) {
        if (c < '0' || c > '9') {
            plain += c;
            continue;
        }
        plain.erase(plain.find_last_not_of("#-.") + 1);
        plain += '#';
    }
    return plain;
}

}  // namespace rondo::detail::hunt
