"""The package and the template are each made once, and only for the tests that ask."""

import platform
import shutil
import sys
from zipfile import ZipFile

import pytest

from handlers.pictures.fonts import font_files
from infra.deploy.interpreter import PROJECT, find_lambda_python
from infra.deploy.package import build_package
from infra.deploy.wheels import LAMBDA_PLATFORMS
from tests.infra.deploy.aws import moto_server
from tests.infra.deploy.template import Template


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    """A folder for osls to work in, which leaves the checkout's own dist/ alone."""
    folder = tmp_path_factory.mktemp("service")
    shutil.copy(PROJECT / "serverless.yml", folder)
    build_package(find_lambda_python(), font_files(), folder / "dist" / "lambda.zip")
    return folder


@pytest.fixture(scope="session")
def package(service):
    return service / "dist" / "lambda.zip"


@pytest.fixture(scope="session")
def code(package, tmp_path_factory):
    """The unpacked package. Where Lambda's native wheels cannot run, it is built again with this machine's."""
    folder = tmp_path_factory.mktemp("task")
    if not (sys.platform == "linux" and LAMBDA_PLATFORMS[0].endswith(platform.machine())):
        package = tmp_path_factory.mktemp("native") / package.name
        build_package(find_lambda_python(), font_files(), package, platforms=())
    with ZipFile(package) as archive:
        archive.extractall(folder)
    return folder


@pytest.fixture(scope="session")
def template(service):
    return Template.packaged_in(service)


@pytest.fixture
def aws():
    with moto_server() as server:
        yield server
