#!/usr/bin/env node
// The `provewright` program: runs one command and prints its outcome.
import { parseArgs } from 'node:util';
import { runProgram } from './program';

const args = process.argv.slice(2);
// Read apart from the rest, so that a mistake in the rest is answered in JSON too.
const { values } = parseArgs({ args, options: { format: { type: 'string' } }, strict: false });
const json = values.json === true || values.format === 'json';

// A reader such as `head` may leave early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

void runProgram(args, json).then((outcome) => {
  process.exitCode = outcome.exitCode;
  const text = json ? JSON.stringify(outcome.json, null, 2) : outcome.text;
  if (text) (outcome.isError && !json ? process.stderr : process.stdout).write(`${text}\n`);
});
