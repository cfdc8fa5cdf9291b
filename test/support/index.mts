// What tests import.
import { afterAll, inject } from 'vitest';
import { configText, Project } from './project.mjs';
import { serve } from './serve.mjs';

export { configText, dedent } from './project.mjs';
export { REPO } from './sandbox.mjs';
export { freePort } from './serve.mjs';

const servers = [];
afterAll(() => servers.splice(0).forEach((server) => server.close()));

/** A server that lives until the test file ends. Gives its URL. */
export async function site(routes) {
  const server = await serve(routes);
  servers.push(server);
  return server.url;
}

/** A project with these files, and a config made from `settings` unless that is `null`. */
export function project(files, settings = {}, name?) {
  return new Project(
    inject('sandbox'),
    { ...(settings && { 'playwright.config.ts': configText(settings) }), ...files },
    name,
  );
}
