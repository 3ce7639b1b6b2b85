// Practice comes in sets of ten: this keeps the answers so far, and draws them.
import { parse, read, write } from "../store/storage.js";
import { byId, make, setText } from "../ui/dom.js";
import { tr } from "../ui/language.js";

const NAME = "practice-set";
const SIZE = 10;

export class PracticeSet {
  /** @type {string[]} For each answer, the habit that it showed, or "" if it was right. */
  answers = [];
  #course;

  /**
   * Goes on with the set that was last begun, if it was for the same course.
   * @param {string} course The query of what is being practised.
   */
  constructor(course) {
    this.#course = course;
    const stored = parse(read(NAME));
    if (stored?.version === 1 && stored.course === course && Array.isArray(stored.answers)) {
      this.answers = stored.answers.map(String);
    }
  }

  get isComplete() {
    return this.answers.length >= SIZE;
  }

  /** @param {string} habit */
  add(habit) {
    this.#store([...this.answers, habit]);
  }

  restart() {
    this.#store([]);
  }

  /** @param {string[]} answers */
  #store(answers) {
    this.answers = answers;
    write(NAME, JSON.stringify({ version: 1, course: this.#course, answers }));
  }

  /** @param {boolean} asking Whether a position is waiting for its answer. */
  draw(asking) {
    const count = this.answers.length;
    setText(
      byId("set-place"),
      tr("{place} of {size}", { place: asking ? count + 1 : count, size: SIZE }),
    );
    const pips = Array.from({ length: SIZE }, (_, index) => {
      if (index >= count) return make("span", { "data-now": `${asking && index === count}` });
      const right = this.answers[index] === "";
      return make("span", { "data-right": `${right}` }, right ? "✓" : "✗");
    });
    const right = this.answers.filter((habit) => habit === "").length;
    byId("set-pips").setAttribute(
      "aria-label",
      tr("Right so far in this set: {right} of {count}", { right, count }),
    );
    byId("set-pips").replaceChildren(...pips);
  }
}
