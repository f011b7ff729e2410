// Loaded into the demo's Pi, for the two things that RPC has no command for.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

export default function demoExtension(pi: ExtensionAPI): void {
  pi.registerCommand("demo-go-back", {
    description: "Label this branch and leave it with a summary, as /tree does: ENTRY LABEL",
    async handler(args, ctx) {
      const [target, ...label] = args.split(" ");
      pi.setLabel(ctx.sessionManager.getLeafId()!, label.join(" "));
      await ctx.navigateTree(target, { summarize: true });
    },
  });
  pi.registerCommand("demo-add-clock", {
    description: "Put the time into the system prompt, as a careless extension might",
    handler() {
      pi.on("before_agent_start", ({ systemPrompt }) => ({
        systemPrompt: `The current time is ${new Date().toISOString()}.\n\n${systemPrompt}`,
      }));
      return Promise.resolve();
    },
  });
}
