#pragma once

#include <rondo/frame/requests.hpp>
#include <rondo/scene/slot_requests.hpp>

namespace rondo::detail {

/// Whether a request is one of those in slot_requests.hpp.
[[nodiscard]] inline bool is_for_a_slot(const Request& request) {
    return request.as<requests::SaveGame>() != nullptr || request.as<requests::LoadGame>() != nullptr ||
           request.as<requests::SaveValue>() != nullptr || request.as<requests::LoadValue>() != nullptr ||
           request.as<requests::SaveRecording>() != nullptr || request.as<requests::DeleteSlot>() != nullptr ||
           request.as<requests::ListSlots>() != nullptr;
}

}  // namespace rondo::detail
