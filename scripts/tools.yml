# What the tests and the linters need, and Debian 12 lacks.
channels: [conda-forge]
dependencies:
  - mypy=2.3.0
  - ruff=0.16.9
