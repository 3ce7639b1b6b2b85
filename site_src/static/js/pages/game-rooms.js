// Online play. See game.js for why this imports the panels.

import "./game-panels.js";

export { create, join } from "../rooms/online.js";
