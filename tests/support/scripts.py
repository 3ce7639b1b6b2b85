"""Runs the site's scripts from source, under Node, where a bundle gives no way to reach them."""

import json
import subprocess

from shutbox.builder.site.build import source_folder

_CALL = """
import { json } from "node:stream/consumers";
const [module, elements, argument] = await json(process.stdin);
globalThis.isSecureContext = true;
globalThis.addEventListener = () => {};
globalThis.document = {
  documentElement: { lang: "en" },
  getElementById: (id) => ({ textContent: JSON.stringify(elements[id] ?? {}) }),
};
console.log(JSON.stringify(await (%s)(await import(module), argument)));
"""


def call_script(module, function, argument, **elements):
    """What `function(exports, argument)` gives. `elements` is the JSON that the page carries."""
    address = (source_folder() / "static" / "js" / module).as_uri()
    given = json.dumps([address, elements, argument])
    command = ["node", "--input-type=module", "-e", _CALL % function]
    return json.loads(subprocess.check_output(command, input=given.encode()))
