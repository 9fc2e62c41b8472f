# Compiles to wasm, and runs it.
name: rondo-emscripten
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4.0.9
  - nodejs=22
