// Reads what is baked and some games, and prints the view that the page shows after each game's
// actions. A game begins from its `date`'s box, from a view of the engine's, or as the site does.
import { stdin } from "node:process";
import { json } from "node:stream/consumers";
import { addTable, bakedDay, bakedStep } from "../../site_src/static/js/table/baked.js";

const { baked, tables, people, games } = await json(stdin);
for (const each of tables) addTable(baked, each);
for (const { date, first, actions } of games) {
  let view = date ? bakedDay(baked, date)?.view : (first ?? baked.start);
  let done = 0;
  while (view && done < actions.length) {
    const step = bakedStep(baked, view, actions.slice(done), people);
    view = step?.view;
    done += step?.count;
  }
  console.log(JSON.stringify(view ?? null));
}
