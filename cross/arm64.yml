# Compiles for ARM64 Linux.
name: rondo-arm64
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_impl_linux-aarch64=15.2.0
