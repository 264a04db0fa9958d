pytest_plugins = ["tests.club", "tests.rig.fixtures"]
