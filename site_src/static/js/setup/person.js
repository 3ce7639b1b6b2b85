// One person's dialog: their name and picture, merges, and whether they still play.
/** @import {PersonOptions} from "../engine/shapes.js" */
import { engine } from "../engine/client.js";
import { ownFacts } from "../store/combining.js";
import { storedPart } from "../store/database.js";
import { metRows, withRecord } from "../store/record.js";
import { load } from "../store/storage.js";
import { change, knownPeople } from "../store/summary.js";
import { button, make, reasonOf, setText } from "../ui/dom.js";
import { folded } from "../ui/fields.js";
import { formDialog } from "../ui/form-dialog.js";
import { tr } from "../ui/language.js";
import { PICTURES } from "../ui/people.js";
import { checkedName, personNamed } from "./people.js";

/**
 * @param {string} id
 * @param {string} label
 */
export function editPerson(id, label) {
  const { name, picture } = knownPeople()[id];
  const field = make("input", { type: "text", autocomplete: "off", value: name });
  const radios = PICTURES.map((_, value) =>
    make("input", { type: "radio", name: "picture", value }),
  );
  if (picture !== undefined) radios[picture].checked = true;
  const pictures = radios.map((radio, index) =>
    make("label", {}, radio, make("span", {}, PICTURES[index])),
  );
  const more = make("div", { class: "person-options" });
  const into = make("select", {}, new Option(tr("Choose somebody"), ""));
  const parts = [
    make("label", { class: "field" }, tr("Name"), field),
    folded(
      tr("Picture"),
      make("fieldset", { class: "picture-options", "aria-label": tr("Picture") }, ...pictures),
    ),
    more,
  ];
  knowledgeOf(id)
    .then((known) => engine.call("people.options", known))
    .then(
      (options) => more.append(...optionParts(id, into, options)),
      (error) => setText(more, reasonOf(error)),
    );
  return formDialog(label, parts, tr("Save"), async () => {
    if (into.value) return change(await merging(id, into.value));
    const chosen = radios.findIndex((radio) => radio.checked);
    /** @type {Record<string, unknown>} */
    const values = chosen < 0 || chosen === picture ? {} : { [`picture|${id}`]: chosen };
    if (field.value !== name) {
      const namesake = personNamed(field.value);
      if (namesake && namesake.id !== id) {
        throw new Error(
          tr("{name} already plays here. If they are one person, use Merge.", {
            name: namesake.name,
          }),
        );
      }
      values[`name|${id}`] = checkedName(field.value);
    }
    change(values);
  });
}

/** @param {string} id */
const knowledgeOf = (id) =>
  withRecord(async () => {
    const facts = await ownFacts();
    const totals = metRows(facts, (await storedPart("totals")) ?? {}, [id]);
    return { id, facts, totals, under_way: load("match")?.record ?? null };
  });

/**
 * @param {string} id
 * @param {string} into
 */
async function merging(id, into) {
  if (!into) throw new Error(tr("Choose somebody first."));
  return engine.call("people.merge", { ...(await knowledgeOf(id)), into });
}

/**
 * @param {string} id
 * @param {HTMLSelectElement} into
 * @param {PersonOptions} options
 */
function optionParts(id, into, { could_be: others, aliases, has_matches: hasMatches }) {
  const { name, away } = knownPeople()[id];
  const problem = make("p", { role: "alert" });
  /**
   * @param {string} label
   * @param {() => Record<string, unknown> | Promise<Record<string, unknown>>} changes
   */
  const action = (label, changes) =>
    button(label, async () => {
      try {
        change(await changes());
        problem.closest("dialog")?.close();
      } catch (error) {
        setText(problem, reasonOf(error));
      }
    });
  into.append(...others.map((other) => new Option(other.label, other.id)));
  const merge = action(tr("Merge"), () => merging(id, into.value));
  const sameAs = folded(
    tr("The same person as somebody else?"),
    ...(others.length ? [make("label", { class: "field" }, tr("Really"), into), merge] : []),
    make(
      "p",
      { class: "hint" },
      tr("A merge can be undone. Two who have sat at one table can’t be merged."),
    ),
  );
  const separating = aliases.map(({ label, changes }) => action(label, () => changes));
  /** @type {[label: string, status: string]} */
  let [label, status] = hasMatches ? [tr("Put away"), "away"] : [tr("Remove"), "removed"];
  if (away) [label, status] = [tr("Bring back"), ""];
  const leaving = name ? action(label, () => ({ [`status|${id}`]: status })) : "";
  const why =
    hasMatches && name
      ? tr("Somebody who is put away keeps their matches, and is not offered a seat.")
      : "";
  return [
    sameAs,
    make("div", { class: "chips" }, ...separating, leaving),
    make("p", { class: "hint" }, why),
    problem,
  ];
}
