// The game's panels that need the engine. See game.js for why this imports the details.

import "./game-details.js";

export { openHistory } from "../history/panel.js";
export { openChoices } from "../setup/choices.js";
export { openPlayers } from "../setup/players.js";
export { openRetry, openReview, openShared } from "../study/review.js";
