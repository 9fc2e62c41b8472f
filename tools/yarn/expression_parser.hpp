#pragma once

#include "yarn/scanner.hpp"

// Each adds to the project's expressions, and throws a `Mistake`.
namespace rondo::yarn {

/// Reads as much as makes an expression.
ExpressionId parse_expression(Scanner& in, Project& project);
/// Reads `$name`.
ExpressionId parse_variable(Scanner& in, Project& project);
/// Reads an expression that must be a bool, and adds it and its complexity to a guard.
void parse_condition(Scanner& in, Project& project, detail::StoryGuard& guard);
/// Reads what follows `once`: nothing, or `if` and a condition.
void parse_once(Scanner& in, Project& project, detail::StoryGuard& guard);

ExpressionId add_expression(Project& project, Expression expression);

}  // namespace rondo::yarn
