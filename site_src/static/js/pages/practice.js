// The practice page: sets of positions, one at a time. The engine chooses and judges each.
/** @import {Answer, Course, Question, SpotView} from "../engine/shapes.js" */
import { oneAtATime } from "../ui/tasks.js";
import { ownQuery } from "../ui/address.js";
import { latestEntries } from "../store/database.js";
import { keepInSync, sync, whenSummarised } from "../store/record.js";
import { houseRules } from "../store/summary.js";
import { engine } from "../engine/client.js";
import { keepOfflineLater } from "../engine/offline.js";
import { showEngineStatus } from "../engine/status.js";
import { withNotebook } from "../study/notebook.js";
import { tumble } from "../ui/box.js";
import { ask } from "../ui/dialogs.js";
import { byId, make, reasonOf, setText } from "../ui/dom.js";
import { drawMenus, onValue } from "../ui/fields.js";
import { guardAgainstDoubleTaps } from "../ui/guard.js";
import { sentences, tr } from "../ui/language.js";
import { clearNotice, notify } from "../ui/notices.js";
import { oddsTable } from "../ui/odds-table.js";
import { makePuzzle } from "../study/puzzle.js";
import { randomHex } from "../ui/random.js";
import { PracticeSet } from "../study/practice-set.js";
import { solveWithProgress, warn } from "../study/shared.js";

const MATCHES_READ = 30;
const SPOTS_AVOIDED = 40;
/** How long the first position waits for the player's own mistakes to be found. */
const PATIENCE_MS = 1000;

const [page, holder, next, lesson] = ["practice", "question", "next", "lesson"].map(byId);
const invitation = byId("standing").textContent ?? "";

/** @type {Course} */
let course;
/** @type {PracticeSet} */
let set;
/** @type {SpotView[]} */
let seen = [];
/** Each change of a menu builds on the one before. */
const inTurn = oneAtATime();

/** @param {() => Promise<unknown>} task */
async function orSayWhy(task) {
  clearNotice("stuck");
  try {
    await task();
  } catch (error) {
    page.removeAttribute("data-busy");
    notify("stuck", sentences(tr("Practice stopped."), reasonOf(error)), {
      [tr("Try again")]: () => orSayWhy(task),
    });
  }
}

/** @param {Course} mine */
async function begin(mine) {
  course = mine;
  seen = [];
  set = new PracticeSet(mine.query);
  if (set.isComplete && mine.linked) set.restart();
  set.draw(!set.isComplete);
  setBusy();
  drawMenus(byId("menus"), mine.form);
  setText(byId("basis"), mine.basis);
  warn(mine.warning);
  if (mine.solving) await solveWithProgress(mine.chosen, () => mine === course);
  if (mine !== course) return;
  const patience = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  await Promise.race([learnFromMatches(mine), patience]);
  await (set.isComplete ? endSet(mine) : askNext(mine, mine.linked));
}

/** @param {Course} mine */
async function learnFromMatches(mine) {
  const { chosen } = mine;
  try {
    await sync();
    const records = (await latestEntries(MATCHES_READ)).map(({ record }) => record);
    const unread = await withNotebook((notebook) =>
      engine.call("practice.unread", { chosen, notebook, records }),
    );
    for (const record of records.filter(({ id }) => unread.includes(id))) {
      if (mine !== course) return;
      const { standing } = await withNotebook((notebook) =>
        engine.call("practice.learn", { chosen, notebook, record }),
      );
      if (mine === course) drawStanding(standing);
    }
  } catch (error) {
    notify(
      "matches",
      sentences(tr("Your games could not be searched for mistakes."), reasonOf(error)),
    );
  }
}

/**
 * @param {Course} mine
 * @param {SpotView | null} linked
 */
async function askNext(mine, linked = null) {
  const { chosen, habit } = mine;
  const luck = parseInt(randomHex(4), 16);
  const { question, habits, standing, warning } = await withNotebook((notebook) =>
    engine.call("practice.ask", { chosen, habit, notebook, seen, luck, linked }),
  );
  if (mine !== course) return;
  if (warning || seen.length) warn(warning);
  mine.habit = habits.values.habit;
  drawMenus(byId("habits"), habits);
  drawStanding(standing);
  drawQuestion(question);
  if (question) seen = [...seen, question.spot].slice(-SPOTS_AVOIDED);
  page.removeAttribute("data-busy");
}

function setBusy() {
  page.toggleAttribute("data-busy", true);
  holder.firstElementChild?.toggleAttribute("inert", true);
  next.hidden = true;
}

/** @param {string} text */
const drawStanding = (text) => setText(byId("standing"), text || invitation);

/** @param {boolean} shown */
function showOdds(shown) {
  byId("revealed").hidden = !shown;
  byId("unrevealed").hidden = shown;
  next.hidden = !shown;
}

/** @param {Question | null} question */
function drawQuestion(question) {
  showOdds(false);
  showEnding(false);
  set.draw(true);
  byId("set").hidden = !question;
  holder.setAttribute("aria-label", question?.spoken ?? tr("No position"));
  if (!question) {
    setText(lesson, tr("These rules never leave a choice to get wrong. Try some others."));
    return holder.replaceChildren();
  }
  setText(lesson, question.origin);
  const onAnswer = (/** @type {Answer} */ answer) => reveal(question, answer);
  holder.replaceChildren(makePuzzle(question.puzzle, onAnswer, { once: true }));
  const dice = holder.querySelector(".dice");
  if (dice instanceof HTMLElement) tumble(dice);
  // Focusing afresh has a screen reader say the new position.
  if (seen.length) goTo(holder);
}

/** @param {HTMLElement} element */
function goTo(element) {
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block: "nearest" });
}

/**
 * @param {Question} question
 * @param {Answer} answer
 */
function reveal({ spot, heading, columns, outcomes, query }, { id, right }) {
  const given = outcomes.findIndex((outcome) => outcome.id === id);
  const labels = outcomes.map(({ label }, index) =>
    index === given ? tr("{label} (yours)", { label }) : label,
  );
  const table = oddsTable(heading, columns, outcomes, labels);
  table.tBodies[0].rows[given].className = "yours";
  const reasons = outcomes.flatMap(({ label, leaves }) => [
    make("dt", {}, label),
    make("dd", {}, leaves),
  ]);
  const why = [
    make("h3", {}, tr("What each leaves for the next roll")),
    make("dl", {}, ...reasons),
  ];
  byId("odds-tables").replaceChildren(table, ...why);
  /** @type {HTMLAnchorElement} */ (byId("in-advisor")).search = query;
  setText(lesson, outcomes[given].lesson);
  set.add(outcomes[given].habit);
  // A reload would ask a linked position again, and score it twice.
  if (course.linked) keepInAddress();
  set.draw(false);
  setText(next, set.isComplete ? tr("See how you did") : tr("Next position"));
  showOdds(true);
  goTo(next);
  const { chosen } = course;
  orSayWhy(async () => {
    const { standing } = await withNotebook((notebook) =>
      engine.call("practice.mark", { chosen, notebook, spot, right }),
    );
    drawStanding(standing);
  });
}

/** @param {boolean} shown The ending takes the place of the box. */
function showEnding(shown) {
  byId("ending").hidden = !shown;
  holder.hidden = shown;
  lesson.hidden = shown;
}

/** @param {Course} mine */
async function endSet(mine) {
  const { heading, lines, perfect } = await engine.call("practice.ending", {
    answers: set.answers,
  });
  if (mine !== course) return;
  setText(byId("ending-heading"), heading);
  byId("ending-lines").replaceChildren(...lines.map((line) => make("p", {}, line)));
  byId("ending").toggleAttribute("data-perfect", perfect);
  showEnding(true);
  goTo(byId("ending"));
  page.removeAttribute("data-busy");
}

const keepInAddress = () => history.replaceState(null, "", `?${course.query}`);

next.addEventListener("click", () => {
  setBusy();
  orSayWhy(() => (set.isComplete ? endSet(course) : askNext(course)));
});
byId("another-set").addEventListener("click", () => {
  if (!set.isComplete) return;
  set.restart();
  setBusy();
  orSayWhy(() => askNext(course));
});
onValue(byId("course"), (field, value) => {
  setBusy();
  inTurn(() =>
    orSayWhy(async () => {
      const { chosen, habit } = course;
      const changed = await engine.call("practice.choose", { chosen, habit, field, value });
      orSayWhy(() => begin(changed));
      keepInAddress();
    }),
  );
});
byId("forget").addEventListener("click", async () => {
  const question = tr("Forget your practice score, and the mistakes waiting to be put right?");
  if (!(await ask(question, tr("Forget them")))) return;
  orSayWhy(async () => {
    const { standing } = await withNotebook((notebook) =>
      engine.call("practice.forget", { notebook }),
    );
    drawStanding(standing);
    set.restart();
    setBusy();
    await askNext(course);
  });
});

guardAgainstDoubleTaps();
showEngineStatus(page);
keepOfflineLater();
keepInSync();
setBusy();
orSayWhy(async () => {
  await whenSummarised();
  await begin(await engine.call("practice.read", { query: ownQuery(), usual: houseRules() }));
});
engine.start();
