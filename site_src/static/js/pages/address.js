// What the game page's address can ask for: rules, a day's box, or a match to review.
/** @import {Host} from "../setup/host.js" */
/** @import {Table} from "../table/table.js" */
import { waitingTable } from "../table/table.js";
import { byId } from "../ui/dom.js";
import { attempt } from "../ui/notices.js";
import { baked } from "../ui/baked-data.js";
import { followRulesLink } from "../setup/rules-link.js";

const query = () =>
  [...new URLSearchParams(location.search)].map((pair) => pair.join("=")).join("&");

/**
 * Whether the query has any of these fields, however a mail or chat program has mangled it.
 * @param {string[]} fields
 */
const asksFor = (fields) =>
  new RegExp(`(^|[&?;])\\s*(${fields.join("|")})\\s*=`, "i").test(query().replaceAll("-", "_"));

/**
 * @param {Host} host
 * @param {(table: Table | null) => void} seatAt
 */
export function followAddress(host, seatAt) {
  const followDay = () => {
    if (!asksFor(["day"]) || location.hash.startsWith("#room")) return seatAt(null);
    if (!("day" in byId("game").dataset)) seatAt(waitingTable);
    attempt(async () => (await import("../day/opening.js")).openDay(query(), seatAt));
  };
  const goTo = (/** @type {string} */ address) => {
    history.pushState(null, "", address);
    followDay();
  };
  const followReview = () => {
    const [, packed] = location.hash.match(/^#review=?(.*)/) ?? [];
    if (packed === undefined) return;
    attempt(async () => (await import("../study/review.js")).openShared(packed));
  };
  // Following these links in place saves starting the engine again.
  for (const link of byId("game").querySelectorAll("a[data-in-place]")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      goTo(link.getAttribute("href") ?? "");
      byId("game").focus({ preventScroll: true });
      byId("box").scrollIntoView({ block: "nearest" });
    });
  }
  addEventListener("popstate", followDay);
  addEventListener("hashchange", followReview);
  if (!asksFor(["day"]) && asksFor([...baked.fields, "v"])) followRulesLink(host, query());
  followDay();
  followReview();
  // It loads apart from the game, so that the first roll does not wait. Without it, no note shows.
  import("../day/today.js").then(
    ({ showTodayStatus }) => showTodayStatus(),
    () => {},
  );
  return {
    leaveDay() {
      if (asksFor(["day"])) goTo("./");
    },
  };
}
