#include <rondo/rondo.hpp>

#include "yard.hpp"

int main(int argc, char** argv) { return rondo::run<test::Yard>(argc, argv, {.title = "Yard"}); }
