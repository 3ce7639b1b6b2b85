// What the build baked into the game page: the site's own game, and its first roll.
/** @import {Baked} from "../engine/shapes.js" */
import { byId } from "./dom.js";

/** @type {Baked} */
export const baked = JSON.parse(byId("opening").textContent ?? "");
