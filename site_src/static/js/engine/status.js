// Shows how the engine's start is going.
import { onButton } from "../ui/dom.js";
import { tr } from "../ui/language.js";
import { clearNotice, notify } from "../ui/notices.js";
import { engine } from "./client.js";

/** @param {HTMLElement} host The element that carries `data-engine`. */
export function showEngineStatus(host) {
  document.querySelector(".unstarted")?.remove();
  const retry = () => {
    if (engine.state === "failed") engine.start(true);
  };
  const draw = () => {
    host.dataset.engine = engine.state;
    for (const part of document.querySelectorAll("[data-while]")) {
      part.toggleAttribute("hidden", part.getAttribute("data-while") !== engine.state);
    }
    for (const bar of document.querySelectorAll("[data-while] progress")) {
      /** @type {HTMLProgressElement} */ (bar).value = engine.progress;
    }
    if (engine.state !== "failed") {
      clearNotice("engine");
    } else if (engine.problem) {
      const sentences = [
        tr("Part of the game has not loaded."),
        engine.problem,
        tr("Nothing is lost."),
      ];
      notify("engine", sentences.join(" "), {
        [tr("Retry")]: retry,
        [tr("Reload the page")]: () => location.reload(),
      });
    } else {
      // The page has already said that the browser is too old, and trying again cannot help.
      for (const button of document.querySelectorAll(".retry-engine")) {
        button.replaceWith(tr("This browser is too old for it."));
      }
    }
  };
  engine.addEventListener("change", draw);
  // A panel has its own copy of the status, as it covers the page's.
  document.addEventListener("panel", draw);
  onButton(document.body, (pressed) => {
    if (pressed.matches(".retry-engine")) retry();
  });
  addEventListener("online", retry);
  draw();
}
