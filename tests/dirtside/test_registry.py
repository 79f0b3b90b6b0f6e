from tests.support.registry import RegistryChecks


class TestRegistry(RegistryChecks):
    game, prefixes = "dirtside", "DS-[A-Z]+|UW|EN"
