#pragma once

// All of Rondo, for the file that has `main`. It takes the library rondo::app.

#include <rondo/app/run.hpp>
#include <rondo/sim.hpp>
