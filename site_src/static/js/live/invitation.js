// The room's link, to copy, share or scan.
import { button, make } from "../ui/dom.js";
import { copyLink, shareLink } from "../ui/hand-over.js";
import { tr } from "../ui/language.js";
import { attempt } from "../ui/notices.js";
import { qrCode } from "../ui/qr.js";

export function invitation() {
  const field = make("input", { type: "text", id: "room-link", readonly: "" });
  const copy = button(tr("Copy link"), () => copyLink(field, copy));
  const share = button(tr("Send link"), () => shareLink(field.value));
  share.hidden = !("share" in navigator);
  const code = make("details", {}, make("summary", {}, tr("Scan to join")));
  return {
    element: make(
      "div",
      { class: "invitation" },
      make("label", { class: "field" }, tr("Room link"), field),
      share,
      copy,
      code,
    ),
    setLink(/** @type {string} */ link) {
      field.value = link;
      attempt(async () => code.append(await qrCode(link, tr("QR code of the room link"))));
    },
    showCode: (/** @type {boolean} */ shown) => (code.open = shown),
  };
}
