"""A DynamoDB server whose conditional writes really race, which moto's do not."""

import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

TOOLS = Path(__file__).parents[1] / ".tools"

# Its own command takes port 0 for "the default". It ends when its input closes, so a killed test leaves no server.
SERVE = """
const server = require("dynalite")({ createTableMs: 0, deleteTableMs: 0, updateTableMs: 0 });
server.keepAliveTimeout = 0;
server.listen(0, "127.0.0.1", () => console.log(server.address().port));
process.stdin.on("end", () => process.exit()).resume();
"""


@contextmanager
def dynalite():
    """Yields the endpoint of an empty server on a free loopback port."""
    if not (shutil.which("node") and (TOOLS / "node_modules" / "dynalite").is_dir()):
        raise RuntimeError("dynalite is not installed: install Node.js and run `make setup-node`")
    with subprocess.Popen(["node", "-e", SERVE], cwd=TOOLS, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        try:
            port = server.stdout.readline()
            if not port:
                raise RuntimeError("dynalite stopped before it listened")
            yield f"http://127.0.0.1:{int(port)}"
        finally:
            server.kill()
