import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createHome, type Home, type Pi, type Reply, startPi, waitFor } from "../support/mod.ts";
import { PROJECT_FILES } from "./project_files.ts";
import * as story from "./story.ts";

/** Pi in a scratch home that holds the demo's project. Its session has the id `demo`. */
export interface Demo extends AsyncDisposable {
  home: Home;
  pi: Pi;
  /** Plays the session, with a pause of so many milliseconds before each word, and tells each step as it starts. */
  play(options?: { wordDelay?: number; narrate?(step: string): void }): Promise<{ missedCall: number }>;
}

export async function startDemo(): Promise<Demo> {
  await using setUp = new AsyncDisposableStack();
  const home = setUp.use(
    await createHome({
      api: "anthropic-messages",
      projectName: "fairshare",
      // A small window, so that the short session visibly fills it.
      models: [{ id: "scripted-model", contextWindow: 10_000, maxTokens: 2000 }],
      settings: { compaction: { keepRecentTokens: 300, reserveTokens: 2000 }, retry: { baseDelayMs: 300 } },
    }),
  );
  for (const [path, content] of Object.entries(PROJECT_FILES)) home.write(path, content);
  const pi = await startPi(home, {
    args: ["--session-id", "demo", "-e", join(import.meta.dirname!, "demo_extension.ts")],
    keepEvents: false,
  });

  const play: Demo["play"] = async ({ wordDelay = 0, narrate = () => {} } = {}) => {
    const answerWith = (...replies: Reply[]): void => {
      home.provider.script = async () => {
        await sleep(10 * wordDelay);
        return { ...replies.length > 1 ? replies.shift() : replies[0], delay: wordDelay };
      };
    };
    const converse = (step: string, { prompt, replies }: story.Exchange): Promise<void> => {
      narrate(step);
      answerWith(...replies);
      return pi.prompt(prompt);
    };

    await pi.send({ type: "set_session_name", name: story.SESSION_NAME });
    await converse(`The user reports a lost cent, and sets a rule: "${story.LOST_RULE}"`, story.FIX);
    const { leafId: fork } = await pi.send({ type: "get_entries" });
    await converse("An experiment turns out to be a dead end", story.DEAD_END);
    narrate("The user goes back, and Pi summarises the abandoned branch");
    answerWith({ text: story.BRANCH_SUMMARY });
    await pi.prompt(`/demo-go-back ${fork} ${story.BRANCH_LABEL}`);
    await converse("The provider is overloaded, Pi retries, and a better fix lands", story.ROTATE);
    narrate("Pi compacts the session, and the summary leaves the rule out");
    answerWith({ text: story.COMPACTION_SUMMARY }, { text: story.TURN_SUMMARY });
    await pi.send({ type: "compact" });
    await converse("The model adds tips, in floating point", story.TIP);
    await pi.prompt("/demo-add-clock");
    await converse("An extension puts a clock in the system prompt, and the cache misses", story.DOCUMENT);
    await converse("The clock has moved on, so it misses again", story.BUMP);
    const missedCall = home.provider.count + 1;
    await converse("And again, on every prompt from now on", story.NOTES);
    answerWith({ text: story.RECAP });
    await pi.prompt("/session-recap refresh");
    await waitFor(() => [...pi.widgets.values()].join().includes(story.RECAP.slice(0, 30)), "the recap");
    narrate(`Recap: ${story.RECAP}`);
    return { missedCall };
  };
  setUp.move();
  return { home, pi, play, [Symbol.asyncDispose]: home[Symbol.asyncDispose] };
}
