// The odds page's picker.
import { showOddsOf, STANDARD } from "../study/odds-answer.js";
import { byId } from "../ui/dom.js";
import { onValue, showValues } from "../ui/fields.js";
import { guardAgainstDoubleTaps } from "../ui/guard.js";
import { home } from "../ui/site.js";

const picker = byId("picker");
/** What the reader chose, which outlasts any rule that overrides it. */
const chosen = { ...STANDARD };
const changed = () => Object.entries(chosen).filter(([name, value]) => value !== STANDARD[name]);

function draw() {
  showOddsOf(chosen, (odds) => {
    showValues(picker, odds?.fields ?? chosen, odds?.forced);
    if (odds) byId("picker-play").setAttribute("href", `${home}?${odds.query}`);
  });
}

for (const { name, options } of picker.querySelectorAll("select")) {
  const before = new URLSearchParams(location.search).get(name) ?? "";
  if ([...options].some(({ value }) => value === before)) chosen[name] = before;
}
// A choice that was remembered is never left folded away, under odds that depend on it.
const more = byId("more-rules");
if (changed().some(([name]) => more.querySelector(`[name=${name}]`))) more.setAttribute("open", "");
onValue(picker, (field, value) => {
  chosen[field] = value;
  // So that a reload, Back from the game and another language find the same choices.
  history.replaceState(null, "", `?${new URLSearchParams(changed())}${location.hash}`);
  draw();
});
guardAgainstDoubleTaps();
draw();
