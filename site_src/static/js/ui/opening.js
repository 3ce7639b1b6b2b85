// What the build baked into the game page: the site's own game, and its first roll.
/** @import {BakedTurn} from "../engine/shapes.js" */
import { byId } from "./dom.js";

/** @type {BakedTurn} */
export const baked = JSON.parse(byId("opening").textContent ?? "");
