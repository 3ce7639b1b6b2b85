// Practice's notebook is part of the record, as facts that only the engine reads.
import { whenSummarised } from "../store/record.js";
import { factsOfKind, remember } from "../store/summary.js";
import { oneAtATime } from "../ui/tasks.js";

const inTurn = oneAtATime();

/**
 * Tasks run one at a time, each on the latest notebook, which another tab may have written in.
 * @template {object} Reply
 * @param {(notebook: Record<string, unknown>) => Promise<Reply>} task A reply's `notebook` is kept.
 * @returns {Promise<Reply>}
 */
export const withNotebook = (task) =>
  inTurn(async () => {
    await whenSummarised();
    const before = factsOfKind("practice");
    const reply = await task(before);
    const emptied = Object.fromEntries(Object.keys(before).map((key) => [key, null]));
    if ("notebook" in reply) remember({ ...emptied, ...Object(reply.notebook) });
    return reply;
  });
