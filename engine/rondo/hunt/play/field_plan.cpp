#include <algorithm>

#include <rondo/hunt/play/field_table.hpp>
#include <rondo/kit/animation/animator.hpp>
#include <rondo/kit/camera/camera_rig.hpp>
#include <rondo/kit/particles/particles.hpp>
#include <rondo/kit/ui/menu_state.hpp>
#include <rondo/physics/physics.hpp>
#include <rondo/replay/playback.hpp>

// Which of a type's fields a hunt reads, and how.
namespace rondo::detail::hunt {
namespace {

constexpr std::size_t most_fields = 8192;

template <class... Types>
bool is_one_of(const Type& type) {
    return ((&type == &type_of<Types>()) || ...);
}

bool tells_nothing(const Type& type) {
    return is_one_of<Rng, BodyId, Duration, Instant, Camera, CameraRig, ParticleCloud, Animator, Contacts, Joints,
                     Playback, EventSchedule>(type) ||
           type.name.starts_with("TweenChain<");
}

// Of some of Rondo's own values, only a field or a few say anything.
bool is_telling(const Type& owner, std::string_view field) {
    if (is_one_of<Body, RigidBody>(owner))
        return field == "pos" || field == "angle" || field == "sensor" || field == "kind" || field == "layer";
    if (is_one_of<MenuState>(owner)) return field == "ui";
    if (is_one_of<UiState>(owner)) return field == "foci" || field == "hands";
    if (is_one_of<UiFocus>(owner)) return field == "widget";
    if (is_one_of<UiHands>(owner)) return field == "editing" || field == "carried" || field == "draft";
    if (is_one_of<TextEdit>(owner)) return field == "before" || field == "after";
    if (owner.name.starts_with("Blended<")) return field == "value";
    if (owner.name.starts_with("Tween<")) return field == "to";
    const std::string name = lower_case(field);
    const bool is_velocity = name == "vel" || name.ends_with("_vel") || name.contains("velocity");
    return !is_velocity || owner.fields.size() == 1;
}

bool is_quantity(const Type& type) {
    return type.kind >= Type::Kind::signed_integer && type.kind <= Type::Kind::real && type.enumerators.empty();
}

// As `x` and `y`, `tile_x` and `tile_y`, or `row` and `column` are.
bool are_coordinates(const Type::Field& first, const Type::Field& second) {
    if (first.type != second.type || !is_quantity(*first.type)) return false;
    const std::string a = lower_case(first.name);
    const std::string b = lower_case(second.name);
    const auto has = [](const std::string& name, std::string_view word) { return ('_' + name + '_').contains(word); };
    const auto is_column = [&](const std::string& name) { return has(name, "_col_") || has(name, "_column_"); };
    if ((has(a, "_row_") && is_column(b)) || (is_column(a) && has(b, "_row_"))) return true;
    const auto [x, y] = std::ranges::mismatch(a, b);
    return a.size() == b.size() && x != a.end() && *x == 'x' && *y == 'y' && std::equal(x + 1, a.end(), y + 1);
}

}  // namespace

class FieldTable::Planner {
public:
    explicit Planner(std::vector<Field>& fields) : fields_(fields) {}

    void plan(const Type& type, std::size_t offset, const std::string& path, std::vector<Step>& steps) {
        if (tells_nothing(type) || std::ranges::contains(open_, &type) || fields_.size() > most_fields) return;
        const auto add = [&](Op op, Kind kind, std::size_t within = 0) -> Step& {
            return steps.emplace_back(op, &type, offset + within, add_field(path, kind));
        };
        open_.push_back(&type);
        if (is_one_of<AssetId>(type)) {
            add(Op::name, Kind::name).type = &type_of<std::uint64_t>();
        } else if (is_one_of<Color>(type)) {
            static_assert(sizeof(Color) == sizeof(std::uint32_t));
            add(Op::name, Kind::name).type = &type_of<std::uint32_t>();
        } else if (is_one_of<Timer>(type)) {
            add(Op::timer, Kind::whole, type.fields[0].offset);
        } else if (type.name.starts_with("Id<") && type.fields.size() == 2) {
            add(Op::nonzero, Kind::whole, type.fields[1].offset).type = type.fields[1].type;
        } else if (is_pool(type)) {
            Step& step = add(Op::pool, Kind::size, type.fields[0].offset);
            step.type = type.fields[0].type;
            step.second = offset + type.fields[1].offset;
            plan_elements(step, path + "[]");
        } else if (type.kind <= Type::Kind::real) {
            type.kind == Type::Kind::real ? add(Op::real, Kind::real) : add(Op::whole, Kind::whole);
        } else if (type.kind == Type::Kind::text) {
            add(Op::text, Kind::size);
            add_field(path, Kind::name);
        } else if (type.kind == Type::Kind::record) {
            plan_record(type, offset, path, steps);
        } else if (type.kind == Type::Kind::variant) {
            Step& step = add(Op::variant, Kind::whole);
            for (const Type::Field& one : type.fields)
                plan(*one.type, 0, path + '.' + one.name, step.inner.emplace_back());
        } else if (type.kind == Type::Kind::optional) {
            plan(type.element(), 0, path, add(Op::list, Kind::whole).inner.emplace_back());
        } else if (type.walk != nullptr) {
            plan_elements(add(Op::list, Kind::size), path + "[]");
        }
        open_.pop_back();
    }

private:
    using Op = Step::Op;
    using Kind = Field::Kind;

    std::size_t add_field(const std::string& path, Kind kind, bool integer = false) {
        fields_.push_back({path, kind, lists_ > 0, integer});
        return fields_.size() - 1;
    }

    // The field after a list's size is for one that is too long to read.
    void plan_elements(Step& step, const std::string& path) {
        add_field(path + " as a whole", Kind::name);
        const int crowds = is_one_of<UiFocus>(step.type->element()) ? 0 : 1;  // a screen nearly always has one focus
        lists_ += crowds;
        plan(step.type->element(), 0, path, step.inner.emplace_back());
        lists_ -= crowds;
    }

    void plan_record(const Type& type, std::size_t offset, const std::string& path, std::vector<Step>& steps) {
        for (std::size_t i = 0; i < type.fields.size(); ++i) {
            const Type::Field& field = type.fields[i];
            if (!is_telling(type, field.name)) continue;
            if (i + 1 == type.fields.size() || !are_coordinates(field, type.fields[i + 1])) {
                plan(*field.type, offset + field.offset, path + '.' + field.name, steps);
                continue;
            }
            const bool integer = field.type->kind != Type::Kind::real;
            steps.emplace_back(Op::point, field.type, offset + field.offset,
                               add_field(path + '.' + field.name, Kind::point, integer),
                               offset + type.fields[++i].offset);
            if (lists_ > 0) add_field(path + '.' + field.name + " of the second", Kind::point, integer);
        }
    }

    std::vector<Field>& fields_;
    std::vector<const Type*> open_;  // so that a type which holds its like is read only at the top
    int lists_ = 0;
};

FieldTable::FieldTable(const StateTypes& types, double (*hint)(const Simulation& game)) : types_(types), hint_(hint) {
    for (const Type* type : types.all()) {
        const std::size_t first = fields_.size();
        Planner(fields_).plan(*type, 0, type->name, plans_.emplace_back());
        roots_.push_back({first, fields_.size(), roots_.size() < types.scenes()});
    }
    roots_.push_back({fields_.size(), fields_.size() + 2});
    fields_.push_back({"the stack of scenes", Field::Kind::size});
    fields_.push_back({"the hint"});
}

}  // namespace rondo::detail::hunt
