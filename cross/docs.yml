# What `./dev web docs` builds the manual's site with.
name: rondo-docs
channels:
  - conda-forge
  - nodefaults
dependencies:
  - mkdocs=1.6.1
  - mkdocs-material=9.7.6
  - doxygen=1.18.0
