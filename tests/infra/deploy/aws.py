"""moto on a loopback port, for other processes, with a record of what they ask of it."""

import json
import threading
from contextlib import contextmanager
from io import BytesIO

import boto3

from tests.dynamo import REGION

ACCOUNT = "123456789012"  # moto's
FUNCTIONS_KEY = "functions"  # the access key that tells the functions' calls from the test's own


class Recorder:
    def __init__(self, app):
        self.url = ""
        self.requests = 0
        self.permissions = set()  # each (action, resource) that the functions' calls needed
        self._app = app
        self._lock = threading.Lock()  # moto has none

    def __call__(self, environ, start_response):
        with self._lock:
            self.requests += 1
            _, marked, scope = environ.get("HTTP_AUTHORIZATION", "").partition(f"Credential={FUNCTIONS_KEY}/")
            if marked:
                body = environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))
                environ["wsgi.input"] = BytesIO(body)
                _, region, service = scope.split("/")[:3]
                action = f"{service}:{environ['HTTP_X_AMZ_TARGET'].partition('.')[2]}"
                for resource in _resources(service, json.loads(body)):
                    self.permissions.add((action, f"arn:aws:{service}:{region}:{ACCOUNT}:{resource}"))
            return self._app(environ, start_response)

    def client(self, service):
        return boto3.client(service, REGION, endpoint_url=self.url)


def _resources(service, request):
    if service == "ssm":
        return [f"parameter{name}" for name in request["Names"]]
    index = f"/index/{request['IndexName']}" if "IndexName" in request else ""
    return [f"table/{request['TableName']}{index}"]


@contextmanager
def moto_server():
    from moto.moto_api._internal.models import moto_api_backend
    from moto.moto_server.werkzeug_app import DomainDispatcherApplication, create_backend_app
    from werkzeug.serving import make_server

    recorder = Recorder(DomainDispatcherApplication(create_backend_app))
    server = make_server("127.0.0.1", 0, recorder, threaded=True)
    recorder.url = f"http://127.0.0.1:{server.port}"
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    try:
        yield recorder
    finally:
        server.shutdown()
        moto_api_backend.reset()
