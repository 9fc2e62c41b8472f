#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <rondo/physics/arcade/rigid_partner.hpp>
#include <rondo/physics/rigid/body_form.hpp>
#include <rondo/physics/rigid/step/kernel_data.hpp>

namespace rondo::detail {

inline constexpr std::uint32_t no_slot = ~0U;
/// Pieces within twice this many pixels of each other are solved together, whatever their speeds.
inline constexpr float least_pad = 0.25f;

/// What a step asks most often about a piece.
struct PieceTag {
    enum Trait : std::uint16_t {
        // These follow from the body's fields.
        present = 1,  ///< It has a body, and that is valid.
        mover = 2,    ///< A rigid body that is not fixed. Only pairs with one are the rigid step's to report.
        fixed = 4,
        inert = 8,   ///< Not dynamic.
        plain = 16,  ///< A `Body` or a tile.
        sensor = 32,
        one_way = 64,
        box = 128,  ///< A dynamic solid box with sharp corners.
        compound = 256,
        // These change from step to step.
        active = 512,   ///< It moves, or the game has just changed it.
        solved = 1024,  ///< An awake dynamic rigid body, or a guest: a dynamic `Body` that is near one.
        asleep = 2048,
        visitor = 4096,  ///< A solid dynamic `Body` that is not a guest.
        moving = 8192,   ///< It has a velocity, and is not solved.
    };
    static constexpr std::uint16_t lasting = 511;

    std::uint32_t head = 0;
    std::uint16_t traits = 0;
    std::uint16_t layer = 0;  ///< 0 if it meets nothing.
    std::uint16_t mask = 0;

    [[nodiscard]] bool is(unsigned any) const { return (traits & any) != 0; }
    [[nodiscard]] bool meets(const PieceTag& other) const {
        return (layer & other.mask) != 0 && (other.layer & mask) != 0 && head != other.head;
    }
};

/// What is worked out once for a body, and kept for as long as its digests are the same.
struct RigidMember {
    RigidBody* body = nullptr;
    std::uint64_t form = 0;
    std::uint64_t digest = 0;  ///< 0 unless it was still and unchanged.
    float inverse_mass = 0;
    float inverse_inertia = 0;
    Vec2 center{};    ///< Of mass, in its shape.
    float reach = 0;  ///< From there to its furthest corner, without the radius.
    float thickness = 0;
    Vec2 planned{};  ///< Once it has moved, the travel that it began the step with.
    std::uint16_t traits = 0;
};

/// What all of a step needs to know of its time.
struct StepTime {
    float dt = 0;
    std::uint32_t tick = 0;
    Vec2 gravity{};
    int sub_steps = 4;
    bool first = true;  ///< Whether it is the first of the steps that a tick is divided into,
    bool last = true;   ///< and the last.
};

/// A group's bodies. Rigid bodies that the step made stand in for those of a group of `Body`.
struct GroupList {
    struct Host {
        Body* body;
        bool steered;   ///< Whether the game has moved it in this tick,
        Vec2 steering;  ///< and at what speed.
        Vec2 own_vel;   ///< What its `vel` has beyond that.
    };

    std::vector<RigidEntry> entries;
    std::vector<RigidBody> stand_ins;
    std::vector<Host> hosts;           ///< Of the stand-ins.
    std::vector<std::uint32_t> slots;  ///< Of each entry, once it is known.
    std::uint32_t first_number = 0;    ///< Of its hosts, in the arcade step.
    bool plain = false;
    bool nameless = false;
    bool positional = false;
};

/// The bodies of a step, by their slots. Its arrays last from step to step, but each use first checks them against the
/// bodies and the state, so that no result depends on what they held.
class BodySet {
public:
    /// What has become of a piece since the pairs were last found.
    enum Mark : std::uint8_t { escaped = 1, renewed = 2, stilled = 4 };

    std::vector<PieceTag> tags;
    std::vector<Box> boxes;  ///< Each holds its piece all through the step.
    std::vector<Box> roomy;  ///< Each holds that box for several steps.
    std::vector<std::uint8_t> marks;
    std::vector<RigidMember> members;  ///< By head.
    std::vector<Motion> motions;       ///< By head.
    std::vector<const TileGrid*> grids;

    // As of the last `count`.
    std::vector<std::uint32_t> solved;  ///< Heads, in order.
    std::vector<std::uint32_t> moving;
    bool any_dormant = false;  ///< Whether there is a sleeper or a visitor.

    /// Lists the groups, and makes stand-ins. It borrows them, and the state, for the tick.
    void list(const BodyGroups& groups, const Step& step, RigidState& state);
    /// Puts the stand-ins where the last sub-step left their hosts.
    void follow_hosts();
    /// Gives each body a slot, and reads those that are not as they were.
    void gather(const StepTime& time);
    /// Sorts the bodies by what they do in this step.
    void count();
    /// Frees the slots of the bodies that are gone.
    void finish();
    /// A force lasts for one step even on a body that was left out, or a NaN in it would stay for good.
    void drop_unused_forces();
    /// These two are for `RigidPartner`.
    [[nodiscard]] std::span<const PathStop> stopped_guests();
    void send_guests_home();

    /// Wakes a sleeper's island at the next `rouse`, or keeps an awake body from sleeping soon.
    void wake(std::uint32_t head);
    /// Says whether any woke.
    bool rouse();
    void invite(std::uint32_t head);
    void put_to_sleep(std::uint32_t head, std::uint32_t island);
    /// Moves a body's centre of mass, and turns it about that.
    void move(std::uint32_t head, Vec2 travel, float angle);

    [[nodiscard]] std::span<Slot> slots() const { return records_in<Slot>(state_->slots); }
    [[nodiscard]] bool is(std::uint32_t piece, unsigned any) const { return !is_tile(piece) && tags[piece].is(any); }
    /// The head of the body that once had this slot and serial, or `no_slot` if it is gone.
    [[nodiscard]] std::uint32_t find(std::uint32_t slot, std::uint32_t serial) const {
        const std::span all = slots();
        return slot < all.size() && all[slot].serial == serial && members[slot].body ? slot : find_reslotted(serial);
    }
    /// The active heads that a resting contact may name.
    [[nodiscard]] std::vector<std::uint32_t>& stirred() { return stirred_; }
    /// The rigid bodies that are left out, in order.
    [[nodiscard]] std::span<const BodyId> invalid() const { return invalid_; }
    [[nodiscard]] bool has_plain() const { return has_plain_; }
    /// Gives rigid bodies that have shifted in their vectors their new ids. Says whether any had.
    bool rename(std::span<BodyContact> pairs) const;

private:
    enum News : std::uint8_t { unclaimed, quiet, stirs, broken };
    struct Renaming {
        BodyId from;
        BodyId to;
    };

    static constexpr std::uint32_t load_batch = 32;

    [[nodiscard]] std::uint32_t find_reslotted(std::uint32_t serial) const;
    void fit(std::size_t count);
    [[nodiscard]] bool match(std::uint32_t group, std::uint32_t begin, std::uint32_t end);
    void adopt_strangers();
    [[nodiscard]] std::uint32_t allocate(std::uint32_t pieces, std::uint32_t& first_free);
    void read_news();
    void load(std::uint32_t head, RigidBody& body, const GroupList& list, Vec2 turn);
    void load_all(const GroupList& list, std::span<const std::uint32_t> entries);
    void reform(RigidMember& member, const RigidBody& body, bool plain);
    void refresh(std::uint32_t head, unsigned traits, Vec2 turn);
    void set_piece(std::uint32_t piece, std::uint32_t head, unsigned traits, unsigned layer, unsigned mask);
    void clear_piece(std::uint32_t piece, std::uint32_t head, unsigned traits);
    [[nodiscard]] static std::uint64_t form_of(const RigidBody& body, bool plain) {
        return (form_digest(body) + plain) * 2 + 1;
    }
    [[nodiscard]] std::uint64_t digest_while_still(const RigidMember& member) const;

    RigidState* state_ = nullptr;
    StepTime time_;
    std::vector<GroupList> groups_;
    bool has_plain_ = false;
    std::uint64_t grids_digest_ = 0;
    std::vector<News> news_;
    std::vector<std::uint32_t> stirred_;
    std::vector<std::uint32_t> gone_;
    std::vector<std::uint32_t> guests_;
    std::vector<PathStop> stops_;
    std::vector<std::uint32_t> reslotted_;  // heads of bodies whose count of pieces has changed
    std::vector<Renaming> renamed_;
    std::vector<BodyId> invalid_;
    std::vector<std::uint8_t> waking_;  // by island
};

}  // namespace rondo::detail
