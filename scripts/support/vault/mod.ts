// What tests and soak scenarios use to run all three features in a Claudian vault.
export * from "./assertions.ts";
export * from "./past_conversations.ts";
export * from "./vault_home.ts";
