#define VMA_IMPLEMENTATION
#include <rondo/render/vulkan/api.hpp>
