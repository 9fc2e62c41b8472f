#include "yarn/type_checker.hpp"

#include <algorithm>

#include <rondo/kit/dialogue/script/built_ins.hpp>

#include "yarn/type_table.hpp"

namespace rondo::yarn {
namespace {

class TypeChecker {
public:
    explicit TypeChecker(Project& project) : project_(project), table_(project) {
        for (const Expression& expression : project.expressions) types_.push_back(first_guess(expression));
    }

    std::vector<detail::StoryVariable> check() {
        for (const auto& [name, signature] : project_.functions) add_function(name, signature);
        // Declarations come first, so that a use which disagrees with one gets the blame.
        for (const Declaration& declaration : project_.declarations) declare(declaration);
        for (ExpressionId id = 0; id < types_.size(); ++id) {
            infer(id);
            if (const auto demand = project_.demands.find(id); demand != project_.demands.end())
                meet(id, demand->second);
        }
        find_enums();
        for (const auto& [id, wanted] : arguments_) pass(id, wanted);
        for (ExpressionId id = 0; id < types_.size(); ++id) finish(id);
        return list_variables();
    }

private:
    using Type = TypeTable::Id;
    struct Variable {
        Type type;
        Site first_use;
        const Declaration* declaration = nullptr;
    };
    struct Function {
        std::vector<std::optional<Type>> parameters;  // nothing for any
        Type result;
        bool inferred;  // from its first call
    };

    Type first_guess(const Expression& expression) {
        if (expression.op != Expression::Op::variable) return table_.unknown();
        return variables_.try_emplace(expression.value.text(), table_.unknown(), expression.site).first->second.type;
    }

    Type type_named(const std::string& name, Site site) {
        if (const std::optional<Type> type = table_.named(name)) return *type;
        project_.refuse(
            site,
            format_text("names the type {}, and there is none; write number, string, bool or an enum's name", name));
        return table_.unknown();
    }

    void add_function(const std::string& name, const Signature& signature) {
        const Site site{signature.file};
        if (detail::find_built_in(name) != nullptr)
            project_.refuse(site,
                            format_text("lists the built-in function '{}' in rondo.json; rename the game's", name));
        Function function{{}, signature.result.empty() ? table_.unknown() : type_named(signature.result, site), false};
        for (const std::string& type : signature.parameters) {
            function.parameters.push_back(type == "any" ? std::nullopt : std::optional(type_named(type, site)));
        }
        functions_.emplace(name, std::move(function));
    }

    void declare(const Declaration& declaration) {
        const Expression& named = project_.expressions[declaration.variable];
        Variable& variable = variables_.at(named.value.text());
        if (variable.declaration != nullptr) {
            const Site first = project_.expressions[variable.declaration->variable].site;
            return project_.refuse(named.site, format_text("declares {} again, after {}; use <<set>>",
                                                           named.value.text(), project_.place_of(first, named.site)));
        }
        variable.declaration = &declaration;
        if (!declaration.type.empty()) table_.unify(variable.type, type_named(declaration.type, named.site));
        const Expression& value = project_.expressions[declaration.value];
        if (value.op != Expression::Op::constant) return;
        const auto name = project_.case_names.find(declaration.value);
        const auto type =
            name == project_.case_names.end() ? TypeTable::of(value.value.kind()) : table_.named(name->second.type);
        if (type) table_.unify(variable.type, *type);
    }

    void infer(ExpressionId id) {
        using enum Expression::Op;
        const Expression& expression = project_.expressions[id];
        const Expression::Op op = expression.op;
        if (op == variable) return;
        if (op == call) return infer_call(id);
        if (op == constant) {
            const auto name = project_.case_names.find(id);
            if (name == project_.case_names.end()) return give(id, TypeTable::of(expression.value.kind()));
            if (!name->second.type.empty()) give(id, type_named(name->second.type, expression.site));
            return;
        }
        const Type left = types_[expression.operands.front()];
        const Type right = types_[expression.operands.back()];
        if (op == add || op == equal || op == not_equal) {
            if (table_.unify(left, right)) return give(id, op == add ? left : TypeTable::of(ValueKind::boolean));
            return refuse(
                id, format_text("{} {} and {}; convert one with string() or number()", op == add ? "adds" : "compares",
                                table_.describe(left), table_.describe(right)));
        }
        const bool logical = op == logical_not || op >= logical_and;
        const Type wanted = TypeTable::of(logical ? ValueKind::boolean : ValueKind::number);
        give(id, op >= less ? TypeTable::of(ValueKind::boolean) : wanted);
        if (table_.unify(left, wanted) && table_.unify(right, wanted)) return;
        refuse(id, format_text("has {} beside an operator that takes {}; correct it",
                               table_.describe(table_.root(left) != wanted ? left : right), table_.describe(wanted)));
    }

    void infer_call(ExpressionId id) {
        const Expression& call = project_.expressions[id];
        const std::string name = call.value.text();
        if (!functions_.contains(name)) {
            const detail::BuiltIn* built_in = detail::find_built_in(name);
            if (built_in == nullptr && !project_.functions.empty()) {
                return refuse(
                    id, format_text(
                            R"(calls '{}', which is not among the "functions" in rondo.json; correct it, or list it)",
                            name));
            }
            functions_.emplace(name, built_in != nullptr ? function_of(*built_in) : function_like(call));
        }
        const Function& function = functions_.at(name);
        give(id, function.result);
        if (function.parameters.size() != call.operands.size()) {
            return refuse(id,
                          format_text("gives '{}' {} values, and it takes {}{}; correct it", name, call.operands.size(),
                                      function.parameters.size(), function.inferred ? " elsewhere" : ""));
        }
        for (std::size_t i = 0; i < call.operands.size(); ++i) {
            const ExpressionId argument = call.operands[i];
            if (!function.parameters[i]) continue;
            if (!function.inferred && table_.as_enum(*function.parameters[i]) == nullptr) {
                arguments_.emplace_back(argument, *function.parameters[i]);
            } else if (!table_.unify(types_[argument], *function.parameters[i])) {
                refuse(id, format_text("gives '{}' {}, where it takes {}{}", name, table_.describe(types_[argument]),
                                       table_.describe(*function.parameters[i]),
                                       function.inferred
                                           ? R"( elsewhere; correct it, or list it under "functions" in rondo.json)"
                                           : "; correct it"));
            }
        }
    }

    static Function function_of(const detail::BuiltIn& built_in) {
        constexpr std::string_view letters = "bns";
        Function function{{}, letters.find(built_in.result), false};
        for (const char letter : built_in.parameters) {
            function.parameters.push_back(letter == '?' ? std::nullopt : std::optional<Type>(letters.find(letter)));
        }
        return function;
    }

    Function function_like(const Expression& call) {
        Function function{{}, table_.unknown(), true};
        for (const ExpressionId argument : call.operands) function.parameters.emplace_back(types_[argument]);
        return function;
    }

    void meet(ExpressionId id, const Demand& demand) {
        const Type wanted = demand.kind ? TypeTable::of(*demand.kind) : types_[demand.variable];
        const std::string subject =
            demand.kind ? std::string(demand.by) : project_.expressions[demand.variable].value.text();
        if (demand.by == "set" && is_smart(variables_.at(subject))) {
            refuse(id,
                   format_text(
                       "sets {}, which is a smart variable; declare it with a plain value, or set what it is made of",
                       subject));
        } else if (!table_.unify(types_[id], wanted)) {
            refuse(id, format_text("has {} for {}, which is {}; correct it", table_.describe(types_[id]), subject,
                                   table_.describe(wanted)));
        }
    }

    // Where nothing else tells whose case `.Apple` is, it is of the one enum that has all the cases that it meets.
    void find_enums() {
        std::map<Type, std::vector<ExpressionId>> open;
        for (const auto& [id, name] : project_.case_names) {
            if (name.type.empty() && !table_.kind(types_[id])) open[table_.root(types_[id])].push_back(id);
        }
        std::multimap<std::string_view, const Enum*> owners;
        for (const Enum& type : project_.enums) {
            for (const auto& each : type.cases) owners.emplace(each.name, &type);
        }
        for (const auto& [type, uses] : open) {
            const std::string& name = project_.case_names.at(uses[0]).name;
            std::vector<const Enum*> fitting;
            for (auto [owner, end] = owners.equal_range(name); owner != end && fitting.size() < 2; ++owner) {
                if (std::ranges::all_of(uses, [&](ExpressionId id) { return case_in(owner->second, id).has_value(); }))
                    fitting.push_back(owner->second);
            }
            if (!fitting.empty()) table_.unify(type, table_.of(*fitting[0]));
            if (fitting.size() > 1) {
                refuse(uses[0], format_text("has .{0}, which may be {1}.{0} or {2}.{0}; write which", name,
                                            fitting[0]->name, fitting[1]->name));
            }
        }
    }

    [[nodiscard]] std::optional<DialogueValue> case_in(const Enum* type, ExpressionId id) const {
        if (type == nullptr) return {};
        const auto found =
            std::ranges::find(type->cases, project_.case_names.at(id).name, &detail::StoryVariable::Case::name);
        return found != type->cases.end() ? std::optional(found->raw) : std::nullopt;
    }

    // A case goes wherever its raw value would.
    void pass(ExpressionId id, Type wanted) {
        if (table_.kind(types_[id]) == table_.kind(wanted) || table_.unify(types_[id], wanted)) return;
        refuse(id, format_text("gives a function {}, where it takes {}; convert it with string() or number()",
                               table_.describe(types_[id]), table_.describe(wanted)));
    }

    void finish(ExpressionId id) {
        Expression& expression = project_.expressions[id];
        const Type type = types_[id];
        if (expression.op == Expression::Op::add &&
            (table_.as_enum(type) != nullptr || table_.kind(type) == ValueKind::boolean)) {
            refuse(id, format_text("adds {}, and + takes numbers or strings; correct it", table_.describe(type)));
        }
        const auto name = project_.case_names.find(id);
        if (name == project_.case_names.end()) return;
        if (std::optional<DialogueValue> raw = case_in(table_.as_enum(type), id)) {
            expression.value = *std::move(raw);
        } else if (name->second.type.empty() || table_.kind(type)) {
            refuse(id, format_text("has .{}, which is not {}; correct it", name->second.name,
                                   table_.kind(type) ? table_.describe(type) : "a case of any enum that fits"));
        }
    }

    std::vector<detail::StoryVariable> list_variables() {
        const bool sound = project_.errors.empty();
        std::vector<detail::StoryVariable> list;
        for (const auto& [name, variable] : variables_) {
            const std::optional<ValueKind> kind = table_.kind(variable.type);
            if (!kind && sound)
                project_.refuse(variable.first_use,
                                format_text("has {0}, and nothing tells its type; add <<declare {0} = …>>", name));
            detail::StoryVariable& made = list.emplace_back(
                name,
                kind == ValueKind::string ? DialogueValue("") : *DialogueValue().to(kind.value_or(ValueKind::boolean)));
            if (const Enum* type = table_.as_enum(variable.type)) {
                made.cases = type->cases;
                made.initial = made.cases[0].raw;
            }
            if (is_smart(variable)) {
                made.formula = variable.declaration->value;
            } else if (variable.declaration != nullptr) {
                made.initial = project_.expressions[variable.declaration->value].value;
            }
        }
        for (Expression& expression : project_.expressions) {
            if (expression.op != Expression::Op::variable) continue;
            const auto found =
                std::ranges::lower_bound(list, expression.value.text(), {}, &detail::StoryVariable::name);
            expression.variable = static_cast<std::uint32_t>(found - list.begin());
        }
        return list;
    }

    [[nodiscard]] static bool is_smart(const Variable& variable) {
        return variable.declaration != nullptr && variable.declaration->smart;
    }
    // To an expression that has none yet.
    void give(ExpressionId id, Type type) { table_.unify(types_[id], type); }
    void refuse(ExpressionId id, std::string_view cause) { project_.refuse(project_.expressions[id].site, cause); }

    Project& project_;
    TypeTable table_;
    std::map<std::string, Variable> variables_;
    std::map<std::string, Function> functions_;
    std::vector<Type> types_;                               // of each expression
    std::vector<std::pair<ExpressionId, Type>> arguments_;  // that may be converted
};

}  // namespace

std::vector<detail::StoryVariable> check_types(Project& project) { return TypeChecker(project).check(); }

}  // namespace rondo::yarn
