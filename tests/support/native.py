"""The real engine, run by this process in place of Pyodide, which takes seconds to start."""

import gzip
import json
import threading
import traceback

from shutbox.language.compiled import use_compiled_catalog
from shutbox.language.messages import use_catalog
from shutbox.web import api

WORKER = """
window.Worker = class {
  static held = Promise.resolve();
  async postMessage({ boot, request, attachment }) {
    // In another language, requests are posted to the address of its catalog.
    const catalog = boot?.downloads["catalog.bin"];
    this.address ??= catalog ? boot.root + catalog.path : "/engine";
    await Worker.held;
    const body = new Blob([request, "\\n", attachment ?? ""]);
    const reply = boot ? null : await fetch(this.address, { method: "POST", body }).catch(() => {});
    const text = await reply?.text().catch(() => {});
    if (boot || text) this.onmessage?.({ data: boot ? { ready: true } : { reply: text } });
  }
  terminate() { this.onmessage = null; }
};
"""
HOLD = "void (Worker.held = new Promise((release) => (window.releaseEngine = release)));"
"""A script that keeps the engine silent until the page calls `releaseEngine()`."""

_ONE_AT_A_TIME = threading.Lock()


def answer(body, faults, catalog=None):
    request, _, attachment = body.partition(b"\n")
    try:
        with _ONE_AT_A_TIME:
            if catalog:
                use_compiled_catalog(gzip.decompress(catalog.read_bytes()))
            try:
                return api.handle(request.decode(), attachment or None).encode()
            finally:
                if catalog:
                    use_catalog(None)
    except Exception as error:
        faults.append(traceback.format_exc())
        return json.dumps({"error": {"kind": "fault", "message": repr(error)}}).encode()
