from tests.kit.locales import project

__all__ = ["project"]
