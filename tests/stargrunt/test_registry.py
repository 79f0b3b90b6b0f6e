from tests.support.registry import RegistryChecks


class TestRegistry(RegistryChecks):
    game, prefixes = "stargrunt", "SG-[A-Z]+|MC"
