// The room's link, to copy, share or scan.
import { make } from "../ui/dom.js";
import { sharingLine } from "../ui/hand-over.js";
import { tr } from "../ui/language.js";
import { qrCode } from "../ui/qr.js";

export function invitation() {
  const code = make("details", {}, make("summary", {}, tr("Scan to join")));
  const element = make("div", { class: "invitation" }, code);
  return {
    element,
    setLink(/** @type {string} */ link) {
      element.prepend(sharingLine(tr("Room link"), link));
      code.append(qrCode(link, tr("QR code of the room link")));
    },
  };
}
