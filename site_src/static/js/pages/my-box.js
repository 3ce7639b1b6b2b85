// The rules of your own box: a few questions, and a sheet of sentences that the address holds.
/** @import {MyBox} from "../engine/shapes.js" */
import { showOddsOf } from "../study/odds-answer.js";
import { readRules, sentencesFor, settled } from "../study/rule-sheet.js";
import { asksFor, ownQuery } from "../ui/address.js";
import { byId, make, setText } from "../ui/dom.js";
import { guardAgainstDoubleTaps } from "../ui/guard.js";
import { sharingLine } from "../ui/hand-over.js";
import { tr } from "../ui/language.js";
import { qrCode } from "../ui/qr.js";
import { config, home } from "../ui/site.js";

/** @type {MyBox} */
const baked = JSON.parse(byId("baked-rules").textContent ?? "");
const wasSent = asksFor(baked.settings.map(({ field }) => field));
const { chosen, unread } = readRules(baked, `${wasSent ? "" : config.rules}&${ownQuery()}`);
const answers = [...byId("leaflet").querySelectorAll("input")];
const fieldsOf = (/** @type {HTMLInputElement} */ answer) => [...new URLSearchParams(answer.value)];

/** @returns {string} The rules as a query. */
function draw() {
  const { fields, forced, clash } = settled(baked, chosen);
  const holds = (/** @type {string[][]} */ some) =>
    some.every(([name, text]) => fields[name] === text);
  for (const answer of answers) answer.checked = holds(fieldsOf(answer));
  for (const question of byId("leaflet").querySelectorAll("fieldset")) {
    question.hidden = fieldsOf(question.getElementsByTagName("input")[0])[0][0] in forced;
  }
  const leftOut = tr("This link also says “{what}”, which isn’t a rule here and is left out.", {
    what: unread.join(", "),
  });
  setText(byId("sheet-problem"), clash || (unread.length ? leftOut : ""));
  byId("own-rules").hidden = Boolean(clash);
  byId("sheet-steps").replaceChildren(
    ...sentencesFor(baked, fields).map((each) => make("li", {}, each)),
  );
  showOddsOf(fields);
  // That mean is of the tiles that are left, and a race scores the others.
  byId("picker-mean").hidden = fields.length === "race";

  const query = baked.settings
    .filter(({ field, usual }) => field === "tiles" || fields[field] !== usual)
    .map(({ field }) => `${field}=${fields[field]}`)
    .join("&");
  const link = `${home}rules/my-box/?${query}`;
  byId("keep-score").setAttribute("href", `${home}?${query}#pad`);
  byId("play-here").setAttribute("href", `${home}?${query}`);
  byId("sheet-code").replaceChildren(qrCode(link, tr("QR code of the link to these rules")));
  byId("sheet-link").replaceChildren(sharingLine(tr("Link to these rules"), link));
  return query;
}

for (const answer of answers) {
  answer.addEventListener("change", () => {
    Object.assign(chosen, Object.fromEntries(fieldsOf(answer)));
    unread.length = 0;
    history.replaceState(null, "", `?${draw()}`);
  });
}
// Whoever was sent the rules wants to read them, and not the questions.
if (wasSent || unread.length) byId("leaflet").before(byId("your-rules"));
byId("print").hidden = false;
byId("print").addEventListener("click", () => print());
guardAgainstDoubleTaps();
draw();
