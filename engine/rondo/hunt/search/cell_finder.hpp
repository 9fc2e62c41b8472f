#pragma once

#include <span>

#include <rondo/hunt/search/cell.hpp>
#include <rondo/hunt/search/field_history.hpp>

namespace rondo::detail::hunt {

/// A state, summed up by what its fields have turned out to be for.
struct Outline {
    /// A field that seldom changes, and is not as it began: a key that has been taken, a door that is open.
    struct Milestone {
        std::size_t field;
        std::uint64_t value;
    };
    /// Where the player is, by one field that the controls move and one size of cell.
    struct Place {
        std::uint64_t measure;
        std::uint64_t cell;

        bool operator==(const Place&) const = default;
    };

    std::uint64_t area = 0;               ///< Which scenes are on top, and what they were loaded with.
    std::uint64_t context = 0;            ///< All the milestones.
    std::uint64_t earned = 0;             ///< Those of them that do not come by themselves.
    std::uint64_t whole = 0;              ///< All that is no clock.
    std::size_t progress = 0;             ///< How many milestones there are.
    std::vector<Milestone> milestones{};  ///< And the busy flags and counts, such as being on the ground.
    std::vector<Place> places{};          ///< The likeliest first. A state with none has one that is 0.
    const Reading* position = nullptr;    ///< The point of the first, if it is one.
    std::uint64_t second_cell = 0;        ///< Of the next point, as finely as the first's: where a second player is.
};

/// What a field has turned out to be for.
enum class FieldRole : std::uint8_t {
    fixed,      ///< It never changes while its scene lasts, and so says which level that is.
    clock,      ///< It changes whatever the player does, or tells only when its scene began, and is all but ignored.
    place,      ///< The controls move it.
    busy,       ///< It often changes, as a score does.
    milestone,  ///< It seldom changes.
};
[[nodiscard]] FieldRole role_of(const FieldTable::Field& field, const FieldHistory& history);

/// Finds the cells that a game passes through, and learns meanwhile what its fields are for.
class CellFinder {
public:
    /// Borrows all three. Only `look` needs the records, which are a hash table that forgives a clash.
    CellFinder(const FieldTable& table, std::span<FieldHistory> histories, std::span<HighMark> records = {})
        : table_(table), histories_(histories), records_(records) {}

    /// Begins a run at this state. `salt` chooses what to sample in it.
    void begin(const Simulation& game, std::uint64_t salt);
    /// Reads the game again, and adds the cells that it has come into. `quiet` says that it has had no new input.
    void look(const Simulation& game, bool quiet, std::vector<Cell>& cells);
    /// As of the last of those.
    [[nodiscard]] const Readings& readings() const { return now_; }
    [[nodiscard]] const Outline& outline() const { return outline_; }
    /// Of the last look's records, those of counts that only rise.
    [[nodiscard]] std::span<const Cell> high_scores() const { return high_scores_; }
    /// Whether the last look found a milestone changed, in a scene that had not begun again.
    [[nodiscard]] bool has_new_context() const;

    /// Learns from two runs that began at one state. `near` says that they were a few ticks of one control.
    void compare(const Readings& start, const Readings& one, const Readings& other, bool near, int weight);

private:
    void follow_changes(bool quiet, std::vector<Cell>& cells);
    void add_values(std::size_t index, std::vector<Cell>& cells) const;
    void make_outline();
    void choose_places();
    void add_records(std::vector<Cell>& cells);
    void add_places(std::vector<Cell>& cells);
    void add_distances(std::vector<Cell>& cells) const;

    const FieldTable& table_;
    std::span<FieldHistory> histories_;
    std::span<HighMark> records_;
    std::uint64_t salt_ = 0;
    Readings now_;
    Readings before_;
    Outline outline_;
    Outline last_outline_;
    std::vector<std::uint8_t> just_changed_ = std::vector<std::uint8_t>(table_.fields().size());
    std::vector<Cell> high_scores_;
    std::vector<std::size_t> steered_;
    std::vector<std::size_t> landmarks_;  // points that have been seen to move, but seldom do
};

}  // namespace rondo::detail::hunt
