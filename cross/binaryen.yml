# Emscripten's optimiser. The one that its package asks for is too old to link at -O2.
name: rondo-binaryen
channels:
  - conda-forge
  - nodefaults
dependencies:
  - binaryen=121
