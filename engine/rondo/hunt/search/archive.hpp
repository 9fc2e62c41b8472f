#pragma once

#include <atomic>
#include <optional>

#include <rondo/base/math/rng.hpp>
#include <rondo/hunt/play/run.hpp>
#include <rondo/hunt/search/cell.hpp>
#include <rondo/platform/sandbox/fork.hpp>

namespace rondo::detail::hunt {

/// A state that the archive knows the way to. They count from 1.
using NodeId = std::uint32_t;

/// A state for each cell that has been seen, kept as the input that leads to it from an earlier one. It lies in memory
/// that all jobs share and that outlives any of them, and has a fixed size.
///
/// The cells form a tree: novelty, group, family, cell. A pick walks down it, and at each level favours what is new and
/// what has been tried least. A branch may have children only in proportion to its picks, so noise cannot fill it.
class Archive {
public:
    /// A state to go on from.
    struct Pick {
        NodeId node;
        Novelty novelty;
        std::uint32_t leaf;
    };

    explicit Archive(std::size_t bytes);

    /// Adds a state in which runs begin, with a cell of its own.
    NodeId add_start(const Start& start);
    /// Adds the state that these packed lines lead to by this tick. Nothing, if the archive is full.
    [[nodiscard]] std::optional<NodeId> add_node(NodeId parent, std::uint64_t tick, ByteView lines);

    /// Counts a visit, and says whether a state at this tick is to be kept for the cell. If the cell has one already,
    /// that is because this is much sooner, or because that has often led nowhere.
    [[nodiscard]] bool wants(const Cell& cell, std::uint64_t tick);
    /// Makes a state the cell's, and says whether the cell is new.
    bool keep(const Cell& cell, NodeId node);

    /// It must have a start.
    [[nodiscard]] Pick pick(Rng& rng);
    /// Counts runs from a pick.
    void charge(const Pick& pick, std::uint32_t runs);

    /// 0 for a start.
    [[nodiscard]] NodeId parent(NodeId node) const { return nodes_[node].parent; }
    [[nodiscard]] std::uint64_t tick(NodeId node) const { return nodes_[node].tick; }
    /// Adds the lines that lead to a state from one before it.
    void add_lines(NodeId from, NodeId to, Lines& lines) const;
    /// The start that a state comes from, and all the way from there.
    [[nodiscard]] Start start_of(NodeId node) const;
    [[nodiscard]] Run run_to(NodeId node) const;

    [[nodiscard]] bool full() const { return counts_->full; }
    [[nodiscard]] std::size_t cells() const { return counts_->leaves; }
    /// Of all that has been kept, in its order.
    [[nodiscard]] std::uint64_t hash() const { return counts_->hash; }

private:
    using Count = std::atomic<std::uint32_t>;

    struct Counts {
        Count nodes, bytes, branches, leaves, children;
        std::atomic<bool> full;
        std::uint64_t hash;
    };
    struct Node {
        std::uint64_t tick;
        NodeId parent;
        std::uint32_t first;  // in `bytes_`: its lines, or its `Start`
        std::uint32_t size;
    };
    struct Branch {
        std::uint32_t parent;
        std::uint32_t first;  // in `children_`, oldest first; they move when their number passes a power of two
        Count count;
        Count picks;
        std::array<std::uint32_t, 8> lucky;  // the children that last had a new cell, the latest first
    };
    struct Leaf {
        std::uint32_t parent;
        Count node;
        Count visits;
        Count idle_picks;  // since it was given that node
    };
    using Keys = std::array<std::uint64_t, 3>;  // of a cell's group, its family and itself

    [[nodiscard]] static Keys keys_of(const Cell& cell);
    [[nodiscard]] std::atomic<std::uint64_t>& slot_of(std::uint64_t key) const;
    [[nodiscard]] std::uint32_t find(std::uint64_t key) const;
    [[nodiscard]] bool has_room(const Cell& cell, const Keys& keys) const;
    void adopt(std::uint32_t parent, std::uint32_t child, std::uint64_t key);
    [[nodiscard]] std::uint32_t pick_branch(const Branch& parent, Rng& rng) const;
    [[nodiscard]] std::uint32_t pick_leaf(const Branch& family, Rng& rng) const;

    platform::SharedLock lock_;
    platform::SharedArray<Counts> counts_;
    platform::SharedArray<Node> nodes_;
    platform::SharedArray<std::byte> bytes_;
    platform::SharedArray<Branch> branches_;  // from 1, the first being the novelties
    platform::SharedArray<Leaf> leaves_;      // from 1
    platform::SharedArray<std::uint32_t> children_;
    platform::SharedArray<std::atomic<std::uint64_t>> table_;  // a key's high bits, and its branch or leaf
};

/// A whole number from `low` to `high`, with each doubling as likely as the next.
[[nodiscard]] std::uint32_t log_uniform(Rng& rng, std::uint32_t low, std::uint32_t high);

}  // namespace rondo::detail::hunt
