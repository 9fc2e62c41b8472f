include(RondoFindHeader)
rondo_find_header(VulkanMemoryAllocator GPUOpen::VulkanMemoryAllocator vk_mem_alloc.h vma)
