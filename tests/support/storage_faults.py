"""Scripts that hold up the engine, or make a device's storage fail."""

HOLD_A_CALL = """const { postMessage } = Worker.prototype;
window.holdWhen = (call, times = 1) => (window.holding = { call, times });
Worker.prototype.postMessage = function (message) {
  const send = () => postMessage.call(this, message);
  const named = window.holding && message.request?.includes(`"call":"${holding.call}"`);
  if (named && --holding.times === 0) window.release = send;
  else send();
};"""
"""`holdWhen(call, times)` keeps that call from the engine, until the page calls `release()`."""

FILL_DATABASE = """const { put } = IDBObjectStore.prototype;
window.roomFor = Infinity;
IDBObjectStore.prototype.put = function (...given) {
  const isUpgrade = this.transaction.mode === "versionchange";
  if (!isUpgrade && roomFor-- <= 0) throw new DOMException("", "QuotaExceededError");
  return put.apply(this, given);
};"""

FILL_LOCAL_STORAGE = """const { setItem } = Storage.prototype;
Storage.prototype.setItem = function (key, text) {
  if (window.name === "full") throw new DOMException("", "QuotaExceededError");
  setItem.call(this, key, text);
};"""
"""It is full while `window.name` is "full", which outlasts a reload."""

BLOCK_DATABASE = (
    """IDBFactory.prototype.open = () => { throw new DOMException("", "SecurityError"); };"""
)


def held(player):
    player.page.wait_for_function("() => Boolean(window.release)")
    return player
