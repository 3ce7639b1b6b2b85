// Keeps the links for a class in step with the switches, and hands them out. The build made them all.
import { byId, make, setText } from "../ui/dom.js";
import { guardAgainstDoubleTaps } from "../ui/guard.js";
import { tr } from "../ui/language.js";
import { qrCode } from "../ui/qr.js";

const switches = byId("switches");
const codeDialog = /** @type {HTMLDialogElement} */ (byId("class-code"));
const games = [...document.querySelectorAll(".class-links li")].map((item) => ({
  name: item.querySelector("b")?.textContent ?? "",
  /** @type {Record<string, string>} */
  queries: JSON.parse(item.getAttribute("data-queries") ?? ""),
  link: /** @type {HTMLAnchorElement} */ (item.querySelector(".play-this")),
  copyButton: /** @type {HTMLButtonElement} */ (item.querySelector(".copy")),
  codeButton: /** @type {HTMLButtonElement} */ (item.querySelector(".show-code")),
  status: /** @type {HTMLElement} */ (item.querySelector(".copied")),
}));

function draw() {
  const ticked = [...switches.querySelectorAll("input")].filter((box) => box.checked);
  for (const { link, queries, status } of games) {
    link.search = queries[ticked.map((box) => box.name).join(" ")];
    status.replaceChildren();
  }
}

/** @param {typeof games[number]} game */
async function copy({ link, status }) {
  try {
    await navigator.clipboard.writeText(link.href);
    draw();
    status.replaceChildren(tr("Copied: paste it for your class."));
  } catch {
    const attributes = {
      type: "text",
      readonly: "",
      value: link.href,
      "aria-label": tr("The link"),
    };
    const field = make("input", attributes);
    status.replaceChildren(tr("This browser won’t copy it for you, so copy it from here."), field);
    field.select();
  }
}

/**
 * The code is drawn here and not by the build, which may not know the site's address.
 * @param {typeof games[number]} game
 */
function showCode({ name, link }) {
  byId("class-code-picture").replaceChildren(
    qrCode(link.href, tr("QR code for {game}", { game: name })),
  );
  setText(byId("class-code-name"), name);
  setText(byId("class-code-link"), link.href);
  if (!codeDialog.open) codeDialog.showModal();
}

for (const game of games) {
  game.copyButton.hidden = false;
  game.copyButton.addEventListener("click", () => copy(game));
  game.codeButton.hidden = false;
  game.codeButton.addEventListener("click", () => showCode(game));
}
switches.removeAttribute("disabled");
switches.addEventListener("change", draw);
// Coming back to the page, a browser puts the ticks back without telling anyone.
addEventListener("pageshow", draw);
guardAgainstDoubleTaps();
