TESTS += tests/layers/layers.sh
