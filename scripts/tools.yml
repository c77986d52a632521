# What the tests, the linters and the benchmarks need, and Debian 12 lacks.
channels: [conda-forge]
dependencies:
  - mypy=2.3.0
  - ruff=0.16.9
  - intel-opencl-rt=2026.2.0
  - mesa-lavapipe=26.2.3
  - spirv-tools=2026.4
  - clang-23=23.1.3
  - cuda-nvcc-tools=13.0.88
  - cuda-nvcc-impl=13.0.88
  - cuda-nvrtc-dev=13.0.88
  - libcurand-dev=10.4.0.35
  - cuda-cuobjdump=13.0.85
  - cuda-nvdisasm=13.0.85
  - numpy=2
  - triton=3.6.0
