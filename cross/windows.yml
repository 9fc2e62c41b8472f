# Compiles for x86-64 Windows, with MinGW.
name: rondo-windows
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx_impl_win-64=15.2.0
