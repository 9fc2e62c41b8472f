#include <rondo/app/inspection.hpp>

#ifdef RONDO_INSPECTOR_FILE
#include <rondo/app/inspector/inspector.hpp>
#endif

namespace rondo::detail {

std::unique_ptr<Inspection> make_inspection([[maybe_unused]] const Inspection::Surroundings& surroundings) {
#ifdef RONDO_INSPECTOR_FILE
    return std::make_unique<Inspector>(surroundings, RONDO_INSPECTOR_FILE);
#else
    return std::make_unique<Inspection>();
#endif
}

}  // namespace rondo::detail
