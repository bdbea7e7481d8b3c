import pytest


@pytest.fixture(scope="session")
def server(app):
    return app
