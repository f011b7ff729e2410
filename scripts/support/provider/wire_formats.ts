import { anthropicMessages } from "./anthropic_messages.ts";
import { googleGenerativeAi } from "./google_generative_ai.ts";
import { openaiCompletions } from "./openai_completions.ts";
import { openaiResponses } from "./openai_responses.ts";
import type { Api, WireFormat } from "./types.ts";

export const WIRE_FORMATS: Record<Api, WireFormat> = {
  "openai-completions": openaiCompletions,
  "openai-responses": openaiResponses,
  "anthropic-messages": anthropicMessages,
  "google-generative-ai": googleGenerativeAi,
};
