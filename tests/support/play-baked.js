// Reads what is baked and lists of actions, and prints the view that the page shows after each list.
import { stdin } from "node:process";
import { json } from "node:stream/consumers";
import { addTable, bakedDay, bakedStep } from "../../site_src/static/js/table/baked.js";

const { baked, tables, people, date, first, games } = await json(stdin);
for (const each of tables) addTable(baked, each);
const opening = date ? bakedDay(baked, date)?.view : (first ?? baked.start);
for (const actions of games) {
  let view = opening;
  let done = 0;
  while (view && done < actions.length) {
    const step = bakedStep(baked, view, actions.slice(done), people);
    view = step?.view;
    done += step?.count;
  }
  console.log(JSON.stringify(view ?? null));
}
