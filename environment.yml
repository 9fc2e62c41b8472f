# The toolchain. `./dev` installs one "# [group]" at a time, when a command first needs it.
# `conda env create -f environment.yml` installs all of it.
name: rondo
channels:
  - conda-forge
  - nodefaults
dependencies:
  # [play] the compiler, the engine's libraries and the cooker's
  - gxx=15.3.0
  - sysroot_linux-64=2.28
  - patchelf=0.19.2
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  - sdl3=3.4.12
  - libvulkan-headers=1.4.341.0
  - libvulkan-loader=1.4.341.0
  - vulkan-memory-allocator=3.3.0
  - libgles-devel=1.7.0
  - libegl-devel=1.7.0
  - glslang=16.6.0
  - libboost-headers=1.91.0
  - fmt=12.2.0
  - xxhash=0.8.3
  - libdeflate=1.26
  - libiconv=1.18
  - libogg=1.3.5
  - libvorbis=1.3.7
  - libpng=1.6.59
  - libjpeg-turbo=3.2.0
  - pugixml=1.15
  - zstd=1.5.7
  - libsndfile=1.2.2
  - mpg123=1.33.7
  - libuv=1.52.1
  - freetype=2.14.3
  - libharfbuzz-devel=14.6.0
  - nlohmann_json=3.12.0
  - cli11=2.7.2
  - imgui=1.92.8
  - libsodium=1.0.22
  - mbedtls=4.1.0
  # [quick] what `rondo run` builds a project with. [lint] has the same two
  - clangxx=22.1.0
  - lld=22.1.0
  # [hunt] what `rondo hunt` lists the unreached lines with
  - llvm-tools=22.1.0
  # [software-gpu] Vulkan on the CPU, for tests and for machines without a driver
  - mesa-lavapipe=26.2.3
  # [test]
  - gtest=1.17.0
  - rapidcheck=2023.4.13
  - vulkan-validation-layers=1.4.341.0
  - mesa-llvmpipe=26.2.3
  - xorg-xvfb-server=21.1.24
  - xdotool=4.20260303.1
  - font-ttf-inconsolata=3.000
  - entt=3.16.0
  # [bench]
  - openal-soft=1.25.2
  # [lint]
  - clangxx=22.1.0
  - clang-tools=22.1.0
  - compiler-rt=22.1.0
  - lld=22.1.0
  - llvm-tools=22.1.0
  - shellcheck=0.11.0
  - ruff=0.16.9
  - mypy=2.3.0
