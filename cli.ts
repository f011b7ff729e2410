#!/usr/bin/env node
import process from "node:process";
import { runCli } from "./cli/run_cli.ts";

process.exitCode = await runCli(process.argv.slice(2));
