#include <algorithm>
#include <numeric>
#include <ranges>

#include <rondo/hunt/reach/field_path.hpp>
#include <rondo/state/document/integer.hpp>

namespace rondo::detail::hunt {
namespace {

using TypeKind = Type::Kind;

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::ranges::iota(row, std::size_t{0});
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i)
            diagonal = std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, diagonal + (letter != b[i - 1])}));
    }
    return row.back();
}

bool has_elements(const Type& type) {
    return type.kind == TypeKind::list || type.kind == TypeKind::array || type.kind == TypeKind::map || is_pool(type);
}

const Type& list_in(const Type* type) { return *(is_pool(*type) ? type->fields[0].type : type); }

// The shallow ones first, so that they win a tie.
std::vector<std::string> paths_under(const Type& top, const std::string& text) {
    constexpr std::size_t enough = 2000;
    std::vector<std::string> paths{text};
    std::vector<const Type*> types{&top};
    for (std::size_t next = 0; next < paths.size() && paths.size() < enough; ++next) {
        const Type* type = types[next];
        std::string path = paths[next];
        for (int depth = 0; depth < 4 && (has_elements(*type) || type->kind == TypeKind::optional); ++depth) {
            path += type->kind == TypeKind::optional ? "" : "[]";
            type = &list_in(type).element();
        }
        for (const Type::Field& field : type->fields) {
            paths.push_back(path + '.' + field.name);
            types.push_back(field.type);
        }
    }
    paths[0] += ".size";
    if (!has_elements(top) && top.kind != TypeKind::text) paths.erase(paths.begin());
    return paths;
}

std::string key_text(const Type& type, const void* key) {
    if (type.kind == TypeKind::text) return *static_cast<const std::string*>(key);
    const std::int64_t number = integer_at(type, key);
    const std::string_view name = type.enumerators.name_of(number);
    return name.empty() ? format_text("{}", number) : std::string(name);
}

}  // namespace

std::string nearest_names(std::string_view wrong, std::span<const std::string> names) {
    constexpr std::size_t shown = 4;
    const std::string wanted = lower_case(wrong.substr(0, 64));
    std::vector<std::pair<std::size_t, std::size_t>> ranked;
    for (const std::string& name : names) {
        std::string last = lower_case(std::string_view(name).substr(name.rfind('.') + 1));
        const bool is_part =
            std::min(last.size(), wanted.size()) > 2 && (last.contains(wanted) || wanted.contains(last));
        std::size_t distance = edit_distance(wanted, last);
        if (is_part || std::ranges::is_permutation(wanted, last)) distance = std::min<std::size_t>(distance, 1);
        ranked.emplace_back(distance, ranked.size());
    }
    std::ranges::sort(ranked);
    std::string list;
    for (const auto& near : std::span(ranked).first(std::min(shown, ranked.size())))
        list.append(list.empty() ? "" : ", ").append(names[near.second]);
    return list;
}

Expected<FieldPath> FieldPath::at(std::string_view root, std::span<const Type* const> roots) {
    std::vector<std::string> names;
    for (const Type* type : roots) {
        names.push_back(type->name);
        if (type->name != root) continue;
        FieldPath path;
        path.root_ = path.type_ = type;
        path.text_ = root;
        return path;
    }
    for (const Type* type : roots) std::ranges::move(paths_under(*type, type->name), std::back_inserter(names));
    return fail("there is no scene or shared value '{}'; the nearest are {}", root, nearest_names(root, names));
}

void FieldPath::open_optionals() {
    for (; type_->kind == TypeKind::optional; type_ = &type_->element()) steps_.push_back({Step::Kind::element, type_});
}

void FieldPath::count_elements() {
    if (has_elements(*type_)) std::ignore = add_name("size");
}

std::string FieldPath::some_parts() const {
    const std::vector<std::string> paths = paths_under(*type_, text_);
    std::string list;
    for (const std::string& path : paths | std::views::take(4)) list.append(list.empty() ? "" : ", ").append(path);
    return list;
}

Expected<> FieldPath::add_name(std::string_view name) {
    open_optionals();
    const auto field = std::ranges::find(type_->fields, name, &Type::Field::name);
    if (name == "size" && (has_elements(*type_) || type_->kind == TypeKind::text)) {
        steps_.push_back({Step::Kind::size, type_});
        type_ = &type_of<std::uint64_t>();
    } else if (field != type_->fields.end() && !is_pool(*type_)) {
        steps_.push_back({type_->kind == TypeKind::variant ? Step::Kind::alternative : Step::Kind::field, type_,
                          field - type_->fields.begin()});
        type_ = field->type;
    } else {
        const std::vector<std::string> paths = paths_under(*type_, text_);
        if (paths.empty()) return fail("{} has no fields, so drop '.{}'", text_, name);
        return fail("{} has no field '{}'; the nearest are {}", text_, name, nearest_names(name, paths));
    }
    text_.append(".").append(name);
    return {};
}

Expected<> FieldPath::add_element(std::optional<std::uint64_t> index) {
    open_optionals();
    if (!has_elements(*type_)) return fail("{} is no list, so drop the [ ]", text_);
    if (index && type_->kind == TypeKind::map) return add_key(format_text("{}", *index));
    if (index && type_->kind == TypeKind::array && *index >= type_->length)
        return fail("{} has {} elements, which count from 0", text_, type_->length);
    steps_.push_back({Step::Kind::element, type_, index});
    type_ = &list_in(type_).element();
    text_ += index ? format_text("[{}]", *index) : "[]";
    return {};
}

Expected<> FieldPath::add_key(std::string_view key) {
    open_optionals();
    if (type_->kind != TypeKind::map)
        return fail("{} is no map; write a number between [ ], or nothing for any", text_);
    const std::vector<Type::Field>& pair = type_->element().fields;
    if (pair[0].type->kind > TypeKind::text || pair[0].type->kind == TypeKind::real)
        return fail("{0} has keys that cannot be written; use {0}[].first and {0}[].second", text_);
    steps_.push_back({Step::Kind::key, type_, {}, std::string(key)});
    type_ = pair[1].type;
    text_ += format_text("[\"{}\"]", key);
    return {};
}

void FieldPath::visit(std::span<const StateValue> state, Callback<const void*> each) const {
    for (const StateValue& root : state) {
        if (root.type == root_) follow(0, static_cast<const std::byte*>(root.value), each);
    }
}

void FieldPath::follow(std::size_t step, const std::byte* value, Callback<const void*> each) const {
    if (step == steps_.size()) return each(value);
    const auto& [kind, owner, index, key] = steps_[step];
    if (kind == Step::Kind::field) return follow(step + 1, value + owner->fields[*index].offset, each);
    if (kind == Step::Kind::alternative) {
        if (owner->count(value) != index) return;
        return owner->walk(value, [&](const void* chosen, std::size_t) {
            follow(step + 1, static_cast<const std::byte*>(chosen), each);
        });
    }
    if (kind != Step::Kind::size) return follow_elements(step, value, each);
    std::uint64_t size = 0;
    if (is_pool(*owner)) {
        size = reinterpret_cast<const IndexAllocator*>(value + owner->fields[1].offset)->used();
    } else {
        size =
            owner->kind == TypeKind::text ? reinterpret_cast<const std::string*>(value)->size() : owner->count(value);
    }
    each(&size);
}

void FieldPath::follow_elements(std::size_t step, const std::byte* value, Callback<const void*> each) const {
    const Step& chosen = steps_[step];
    const Type& list = list_in(chosen.owner);
    const Type& element = list.element();
    const IndexAllocator* alive = nullptr;
    if (is_pool(*chosen.owner)) {
        alive = reinterpret_cast<const IndexAllocator*>(value + chosen.owner->fields[1].offset);
        value += chosen.owner->fields[0].offset;
    }
    std::uint32_t index = 0;
    list.walk(value, [&](const void* first, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i, ++index) {
            const std::byte* item = static_cast<const std::byte*>(first) + i * element.size;
            if (chosen.index.value_or(index) != index || (alive != nullptr && !alive->in_use(index))) continue;
            if (chosen.kind == Step::Kind::element) {
                follow(step + 1, item, each);
            } else if (key_text(*element.fields[0].type, item + element.fields[0].offset) == chosen.key) {
                follow(step + 1, item + element.fields[1].offset, each);
            }
        }
    });
}

}  // namespace rondo::detail::hunt
