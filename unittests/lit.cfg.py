# flake8: noqa: F821 (lit defines `config`)

import os

import lit.formats

config.name = "PTX-Unit"
config.test_source_root = os.path.join(config.build_root, "unittests")
config.test_exec_root = config.test_source_root
config.test_format = lit.formats.GoogleTest(".", "Tests")
