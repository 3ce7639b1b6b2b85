// For a child who cannot read: pips to count, pictures on the buttons, whose turn it is at a
// glance, and a voice.
/** @import {View} from "../engine/shapes.js" */
/** @import {Taps} from "./taps.js" */
import { read, write } from "../store/storage.js";
import { diceLabel, newDie } from "../ui/box.js";
import { button, byId, make, setText } from "../ui/dom.js";
import { LANGUAGE, tr } from "../ui/language.js";
import { PICTURES } from "../ui/people.js";
import { svg } from "../ui/svg.js";

/** @param {(Node | string)[]} parts It shows only in a children's game, and is never spoken. */
const picture = (...parts) =>
  make("span", { class: "for-a-child", "aria-hidden": "true" }, ...parts);

/** @param {string} tag Android writes "pt_BR". */
const baseOf = (tag) => tag.split(/[-_]/)[0];

const hasVoice = () =>
  window.speechSynthesis?.getVoices().some(({ lang }) => baseOf(lang) === baseOf(LANGUAGE));

/**
 * It names nobody, as a browser may send the words to a server even for a voice that it calls local.
 * @param {View} view
 */
function toBeSpoken({ phase, roll, ending, comment }) {
  if (phase === "roll") return tr("Roll the dice.");
  if (ending === "shut") return tr("Every tile is down: the box is shut.");
  return roll.length ? `${diceLabel(roll)}. ${comment}` : "";
}

/**
 * @param {Taps} taps
 * @param {() => void} update
 * @returns {(view: View) => void} Call it with every drawing.
 */
export function prepareForChildren(taps, update) {
  byId("roll-two").prepend(picture(newDie(5), newDie(2)));
  byId("roll-one").prepend(picture(newDie(5)));
  byId("play-again").prepend(picture("↻"));
  for (const id of ["next-turn", "pass-dice"]) byId(id).prepend(picture("➜"));
  const whoseTurn = picture();
  whoseTurn.id = "whose-turn";
  byId("title").parentElement?.before(whoseTurn);

  let readsAloud = read("voice") === "on";
  let spoken = "";
  const voiceSwitch = toolbarSwitch("M4 5h16v11h-9l-4 4v-4H4z", tr("Read aloud"), () => {
    readsAloud = !readsAloud;
    write("voice", readsAloud ? "on" : null);
    spoken = "";
    speechSynthesis.cancel();
    update();
  });
  const grownUps = toolbarSwitch(
    "M6 11a3 3 0 1 0 .1 0M18 11a3 3 0 1 0 .1 0M9 14h6M3 13l2-7m16 7-2-7",
    tr("Grown-ups"),
    () => {
      taps.grownUpsAsked = !taps.grownUpsAsked;
      update();
    },
  );
  // The list of voices arrives a moment after it is first asked for.
  window.speechSynthesis?.addEventListener("voiceschanged", update);

  return (view) => {
    voiceSwitch.hidden = !hasVoice();
    voiceSwitch.setAttribute("aria-pressed", `${readsAloud}`);
    grownUps.setAttribute("aria-pressed", `${taps.grownUpsAsked}`);
    byId("game").toggleAttribute("data-grown-ups", taps.grownUpsAsked);
    if (!view.for_children) return;
    setText(whoseTurn, PICTURES[view.picture ?? spareFor(view)]);
    addPips();
    const words = toBeSpoken(view);
    const moment = `${taps.table.rolls} ${words}`;
    if (hasVoice() && readsAloud && moment !== spoken) say(words);
    spoken = moment;
  };
}

/**
 * @param {string} icon An SVG path.
 * @param {string} label
 * @param {() => void} onClick
 */
function toolbarSwitch(icon, label, onClick) {
  const element = button(label, onClick, { class: "for-a-child" });
  element.prepend(
    svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: icon })),
  );
  byId("open-history").after(element);
  return element;
}

/** @param {View} view For a child with no picture: one that nobody else at the table has. */
function spareFor({ scores, colour }) {
  const spare = [...PICTURES.keys()].filter((each) => scores.every((row) => row.picture !== each));
  return spare[colour];
}

function addPips() {
  for (const flap of byId("rack").querySelectorAll(".flap")) {
    if (flap.querySelector(".for-a-child")) continue;
    const count = Number(flap.parentElement?.dataset.number);
    const pips = Array.from({ length: count }, () => make("span"));
    // Up to six, they lie as on a die, so that a child can match the two by eye.
    flap.append(
      count <= 6 ? picture(newDie(count)) : picture(make("span", { class: "pips" }, ...pips)),
    );
  }
}

/** @param {string} words With no voice named, the browser uses its default for the language. */
function say(words) {
  speechSynthesis.cancel();
  const utterance = new SpeechSynthesisUtterance(words);
  speechSynthesis.speak(Object.assign(utterance, { lang: LANGUAGE, rate: 0.9 }));
}
