// Where the dice come from, as a setting.
/** @import {SettingView} from "../engine/shapes.js" */
export { folded, onValue, settingField, showValues } from "../ui/fields.js";

/** @type {SettingView} */
export const DICE = {
  field: "dice",
  legend: "Dice",
  variants: [
    { value: "site", label: "Roll them here", line: "The dice are on the screen." },
    {
      value: "own",
      label: "Use my own dice",
      line: "Tap in each roll, for a referee and a review.",
    },
    {
      value: "pad",
      label: "Score pad",
      line: "Play on your own box, and just keep the score here.",
    },
  ],
};
