"""Puts on a device all that a release left on one after an evening's play."""

import json

from tests.support.fixtures import FIXTURES

_RESTORE = """async ([prefix, { local_storage, history }]) => {
  for (const [name, text] of Object.entries(local_storage)) localStorage[prefix + name] = text;
  const opening = indexedDB.open(`${prefix}history`, history.version);
  opening.onupgradeneeded = () => {
    for (const [name, { key_path, indexes, entries }] of Object.entries(history.stores)) {
      const store = opening.result.createObjectStore(name, { keyPath: key_path });
      for (const [index, path] of Object.entries(indexes)) store.createIndex(index, path);
      for (const [key, value] of entries) store.put(value, key_path ? undefined : key);
    }
  };
  await new Promise((opened) => (opening.onsuccess = opened));
  opening.result.close();
}"""


def stored_device(name):
    """Its localStorage and History database, with the time and the zone in which it was left."""
    return json.loads((FIXTURES / f"device-{name}.json").read_text("utf-8"))


def restored_player(name, new_player, url, **options):
    """A player who has not yet opened the site, with the clock where the sample left it."""
    device = stored_device(name)
    player = new_player(timezone_id=device["zone"], **options)
    page = player.page
    page.clock.install(time=device["at"])
    page.goto(f"{url}licences/idb.txt")  # Any address of the site that runs no script.
    prefix = page.evaluate("url => `shutbox:${new URL(url).pathname}:`", url)
    page.evaluate(_RESTORE, [prefix, device])
    return player
