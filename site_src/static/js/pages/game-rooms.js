// Online play. See game.js for why this imports the panels.

import "./game-panels.js";

export { create, join } from "../rooms/online.js";
export { fileLastRoom } from "../rooms/older-room.js";
