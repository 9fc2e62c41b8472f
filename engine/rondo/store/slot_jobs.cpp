#include <algorithm>

#include <rondo/base/containers/compact_sort.hpp>
#include <rondo/replay/format/recording_format.hpp>
#include <rondo/replay/playback.hpp>
#include <rondo/shared/instants.hpp>
#include <rondo/state/binary/deferred.hpp>
#include <rondo/state/document/change_each.hpp>
#include <rondo/state/document/schema_resolver.hpp>
#include <rondo/store/save_format.hpp>
#include <rondo/store/slot_jobs.hpp>
#include <rondo/world/scene_stack.hpp>
#include <rondo/world/stored_game.hpp>

namespace rondo::detail {
namespace {

using SlotVerb = SlotJob::Verb;

SlotJob job_on(const std::string& slot, SlotVerb verb, const BoxType* type = nullptr) {
    SlotJob job{.verb = verb, .slot = slot, .type = type, .path = format_text("slot '{}'", slot)};
    if (slot.empty() || slot.size() > max_slot_name)
        job.error = format_text("{}: a slot's name has 1 to {} bytes", job.path, max_slot_name);
    return job;
}

SlotJob job_to_write(const std::string& slot, Expected<Blob> bytes) {
    SlotJob job = job_on(slot, SlotVerb::write);
    if (!bytes) job.error = format_text("{}: {}", job.path, bytes.error().message);
    if (bytes) job.bytes = *std::move(bytes);
    return job;
}

// A game that saves every ten seconds, or every minute, does so on the ticks that have a keyframe.
Blob keyframe_of(const World& game, const Recording& run) {
    if (run.segments.empty()) return {};
    const Segment& last = run.segments.back();
    const bool is_new = last.tick == game.ticks() && !last.jump && !last.state.ready();
    return is_new && !last.state.is_limited() ? last.state : Blob();
}

Expected<Bytes> summarize(const std::string& slot, const SlotOptions& options, const World& game, SlotSource& source) {
    return write_summary({options.caption, source.date(game), options.play_time.value_or(game.time()),
                          options.thumbnail ? source.thumbnail(game, slot) : Thumbnail()});
}

Expected<Blob> write_game(const requests::SaveGame& request, const World& game, Blob stored, SlotSource& source) {
    if (game.state().stack.empty())
        return fail("the game has no scene left to save; end it with quit(), and not with pop()");
    const auto write = [&](const World& lasting, SaveFile rest) {
        return summarize(request.slot, request.options, lasting, source).and_then([&](Bytes summary) {
            return pack_save(lasting, std::move(rest), std::move(summary));
        });
    };
    if (!has_transient_scene(game.state()) || !game.why_unmanaged().empty())
        return write(game, {.game = std::move(stored)});
    World lasting = game;
    lasting.end_transient_scenes();
    return write(lasting, {});
}

Expected<Blob> write_value(const requests::SaveValue& request, const World& game, SlotSource& source) {
    std::optional<World> lasting;
    if (request.options.thumbnail && has_transient_scene(game.state()) && game.why_unmanaged().empty())
        lasting.emplace(game).end_transient_scenes();
    Expected<Bytes> summary = summarize(request.slot, request.options, lasting ? *lasting : game, source);
    if (!summary) return fail(summary.error());
    Boxed value = request.value;
    change_instants(value.type(), value.get(), [&](Instant& instant) {
        Clocks owner{.scene = 0};
        for (const Clocks& clocks : request.clocks) {
            if (clocks.scene == instant.scene || instant.clock == Clock::game) owner = clocks;
        }
        instant = rebased(instant, owner, {{}, any_scene, instant.clock});
    });
    const Expected<Blob> file = pack_save(value, pak_of(game.assets()), *std::move(summary));
    if (!file) return file;
    return defer({*file}, 0, [file = *file, value = std::move(value)]() -> Expected<Bytes> {
        if (const Expected<> packed = file.outcome(); !packed) return fail(packed.error());
        if (encode(to_document(value.type(), value.get())).size() > max_slot_value)
            return fail("the value passes the limit of {} MiB; save the whole game instead", max_slot_value >> 20);
        return Bytes(file.bytes().begin(), file.bytes().end());
    });
}

Expected<Blob> write_part(const requests::SaveRecording& request, const World& game, const Recording& run) {
    Recording part = run.part(request.first, request.last, game);
    std::vector<Blob> keyframes;
    keyframes.reserve(part.segments.size());
    for (const Segment& segment : part.segments) keyframes.push_back(segment.state);
    return defer(std::move(keyframes), 0,
                 [part = std::move(part)]() -> Expected<Bytes> { return write_recording(part); });
}

template <class Answer>
void answer_with(InputLatch& input, const SlotJob& job, const Answer& answer) {
    Reply reply = make_reply(type_of<Answer>(), &answer);
    reply.player = job.player;
    input.add_reply(std::move(reply));
}

Expected<Losses> load_game(const SaveFile& save, World& game) {
    if (save.game.empty()) return fail("it holds one {}, not a whole game", save.value_type);
    return game.resume(save.game.bytes());
}

Expected<Losses> load_value(const SaveFile& save, const SlotJob& job, const Catalog& assets, InputLatch& input) {
    const std::vector<Type::Field>& slot_and_value = job.type->type().fields;
    const Type& type = *slot_and_value[1].type;
    if (save.value.empty()) return fail("it holds a whole game, not one {}", type.name);
    if (!type.answers_to(save.value_type)) return fail("it holds one {}, not one {}", save.value_type, type.name);
    Boxed answer(*job.type);
    auto* fields = static_cast<std::byte*>(answer.get());
    *reinterpret_cast<std::string*>(fields + slot_and_value[0].offset) = job.slot;
    auto losses = unpack(save.value.bytes(), type, fields + slot_and_value[1].offset, type.name);
    if (!losses) return losses;
    auto gone = adopt_assets(type, fields + slot_and_value[1].offset, save.value_assets, assets);
    if (!gone) return gone;
    losses->insert(losses->end(), gone->begin(), gone->end());
    // A file of version 1 does not say what its clocks read.
    bool unknown_times = false;
    change_instants(answer.type(), answer.get(), [&](Instant& instant) {
        if (instant.scene == any_scene) return;
        instant = {{}, any_scene, instant.clock};
        unknown_times = true;
    });
    if (unknown_times)
        losses->push_back(
            format_text("{}: has no clock, so its timers have run out and its tweens start again", type.name));
    // Its ticks may be another run's, and this run's of the same numbers would show in their place.
    change_each<Footage>(answer.type(), answer.get(), [](Footage& footage) {
        if (footage.source == Footage::Source::run) footage.loaded_at = UINT64_MAX;
    });
    Reply reply = make_reply(answer.type(), answer.get());
    // A struct that has gained fields may have grown past what it was when it was saved.
    if (reply.value.size() > max_slot_value + max_slot_value / 2) return fail("its value is too large");
    reply.player = job.player;
    input.add_reply(std::move(reply));
    return losses;
}

Expected<ByteView> bytes_read(const SlotJob& job) {
    if (!job.error.empty()) return fail(Error{job.error});
    if (!job.found) return fail("slot '{}' is empty", job.slot);
    return job.bytes.bytes();
}

bool deliver_load(SlotJob& job, World& game, InputLatch& input) {
    const auto losses = bytes_read(job)
                            .and_then([&](ByteView file) { return read_save(file, job.path); })
                            .and_then([&](const SaveFile& save) {
                                return (job.verb == SlotVerb::read_game ? load_game(save, game)
                                                                        : load_value(save, job, game.assets(), input))
                                    .transform_error([&](const Error& cause) {
                                        return fail("{}: cannot be loaded: {}", job.path, cause.message).error();
                                    });
                            });
    const replies::SlotLoaded answer{job.slot, job.found, losses ? "" : losses.error().message,
                                     losses.value_or(Losses())};
    if (!losses && (job.found || !job.error.empty())) log_line("warning: {}", answer.error);
    for (const std::string& line : answer.losses) log_line("warning: {}: {}", job.path, line);
    const auto drops = [](const std::string& line) { return !line.ends_with(new_field_loss); };
    job.misread = !job.bytes.empty() && (!losses || std::ranges::any_of(*losses, drops));
    answer_with(input, job, answer);
    const bool restored = losses && job.verb == SlotVerb::read_game;
    if (restored) input.add_reply(restored_reply());
    return restored;
}

replies::SlotList list_of(const std::vector<SlotInfo>& slots) {
    replies::SlotList list{.details = slots};
    for (const SlotInfo& slot : slots) list.slots.push_back(slot.name);
    compact_sort(list.details, [](const SlotInfo& a, const SlotInfo& b) {
        return std::tie(b.date.unix_time, b.play_time, a.name) < std::tie(a.date.unix_time, a.play_time, b.name);
    });
    return list;
}

bool deliver_slot_job(SlotJob& job, World& game, InputLatch& input, Projector& projector) {
    if (!job.answered) {
        if (job.verb == SlotVerb::write || job.verb == SlotVerb::remove) projector.forget(job.slot);
        return false;
    }
    switch (job.verb) {
        case SlotVerb::write:
        case SlotVerb::remove:
            if (!job.error.empty()) log_line("warning: {}", job.error);
            projector.forget(job.slot);
            answer_with(input, job, replies::SlotSaved{job.slot, job.error});
            return false;
        case SlotVerb::list:
            answer_with(input, job, list_of(job.slots));
            return false;
        case SlotVerb::read_thumbnail:
            projector.give(job.slot, job.thumbnail);
            return false;
        case SlotVerb::read_recording:
            projector.give(job.slot,
                           bytes_read(job).and_then([&](ByteView file) { return read_recording(file, job.path); }));
            return false;
        default:
            return deliver_load(job, game, input);
    }
}

}  // namespace

CalendarTime SlotSource::date(const World& game) {
    constexpr std::int64_t year_2000 = 946'684'800;
    return CalendarTime::at(year_2000 + static_cast<std::int64_t>(game.ticks() / game.tick_rate()));
}

bool SlotJob::can_be_done() {
    if (const Expected<> made = error.empty() ? bytes.outcome() : Expected<>(); !made)
        error = format_text("{}: {}", path, made.error().message);
    return error.empty();
}

std::vector<SlotJob> slot_jobs_for(std::span<const Request> requests, const World& game, SlotSource& source,
                                   bool just_recorded) {
    const Recording& run = source.recording();
    std::vector<SlotJob> jobs;
    for (const Request& request : requests) {
        const std::size_t before = jobs.size();
        if (const auto* whole = request.as<requests::SaveGame>())
            jobs.push_back(job_to_write(
                whole->slot, write_game(*whole, game, just_recorded ? keyframe_of(game, run) : Blob(), source)));
        if (const auto* one = request.as<requests::SaveValue>())
            jobs.push_back(job_to_write(one->slot, write_value(*one, game, source)));
        if (const auto* part = request.as<requests::SaveRecording>())
            jobs.push_back(job_to_write(part->slot, write_part(*part, game, run)));
        if (const auto* whole = request.as<requests::LoadGame>())
            jobs.push_back(job_on(whole->slot, SlotVerb::read_game));
        if (const auto* one = request.as<requests::LoadValue>())
            jobs.push_back(job_on(one->slot, SlotVerb::read_value, one->type));
        if (const auto* gone = request.as<requests::DeleteSlot>()) jobs.push_back(job_on(gone->slot, SlotVerb::remove));
        if (request.as<requests::ListSlots>() != nullptr) jobs.push_back({.verb = SlotVerb::list});
        if (jobs.size() > before) jobs.back().player = static_cast<std::int8_t>(request.player);
    }
    return jobs;
}

std::vector<SlotJob> slot_jobs_for(Projector& projector) {
    std::vector<SlotJob> jobs;
    for (const std::string& slot : projector.take_wanted()) jobs.push_back(job_on(slot, SlotVerb::read_recording));
    for (const std::string& slot : projector.take_wanted_stills())
        jobs.push_back(job_on(slot, SlotVerb::read_thumbnail));
    return jobs;
}

std::vector<std::uint64_t> groups_to_deliver(std::span<const SlotJob> jobs) {
    std::vector<std::uint64_t> groups;
    for (const SlotJob& job : jobs) {
        if (job.verb != SlotVerb::read_game) continue;
        if (const auto save = read_save(job.bytes.bytes(), job.path)) add_groups_of(save->game.bytes(), groups);
    }
    return groups;
}

bool deliver_slot_jobs(std::span<SlotJob> jobs, World& game, InputLatch& input, Projector& projector) {
    bool replaced = false;
    for (SlotJob& job : jobs) replaced |= deliver_slot_job(job, game, input, projector);
    return replaced;
}

std::vector<SlotJob> MemorySlots::carry_out(std::vector<SlotJob> jobs) {
    for (SlotJob& job : jobs) carry_out(job);
    return jobs;
}

void MemorySlots::carry_out(SlotJob& job) {
    if (!job.can_be_done()) return;
    if (job.verb == SlotVerb::write) {
        slots_[job.slot] = job.bytes;
    } else if (job.verb == SlotVerb::remove) {
        slots_.erase(job.slot);
    } else if (job.verb == SlotVerb::list) {
        for (const auto& [slot, file] : slots_) job.slots.push_back(summary_in(file.bytes()).info(slot));
    } else if (job.verb == SlotVerb::set_aside) {
        return;
    } else if (const auto found = slots_.find(job.slot); found != slots_.end()) {
        job.found = true;
        job.bytes = found->second;
        if (job.verb == SlotVerb::read_thumbnail) job.thumbnail = summary_in(job.bytes.bytes()).thumbnail;
    }
}

}  // namespace rondo::detail
