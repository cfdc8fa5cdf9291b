// A mutant is only in the code that this command serves. Against any other server, every mutant would survive.
import { listeningAt } from '../../../plugin/drivers/exec/port';
import { isLoopback } from '../../coverage/probes/page-counts';
import { UserError } from '../../user-error';
import type { Survey } from './survey';
import { portOf } from './web-servers';

export async function refuseOtherServers({ tests, servers }: Survey): Promise<void> {
  const bases = [...new Set(tests.flatMap(({ baseURL = '' }) => (URL.canParse(baseURL) ? baseURL : [])))];
  for (const url of [...bases, ...servers.flatMap((server) => server.url ?? [])]) {
    const { hostname, origin } = new URL(url);
    if (isLoopback(hostname)) continue;
    const message = `the scenarios run against ${origin}, which would not hold the mutants`;
    const fix = 'Give the config a `webServer` and a `baseURL` on this machine, or name such a config with --config.';
    throw new UserError({ code: 'remote_server', message, fix });
  }
  if (servers.length === 0 || servers.some(({ command }) => !command)) {
    const message = 'the config does not start the web server, so the browser scenarios would not meet the mutants';
    throw new UserError({ code: 'no_web_server', message, fix: 'Give the config a `webServer` with a `command`.' });
  }
  for (const port of new Set([...servers, ...bases.map((url) => ({ url }))].flatMap((one) => portOf(one) ?? []))) {
    if (!(await listeningAt(port))) continue;
    const message = `a server is running on port ${port} already, and it does not hold the mutants`;
    throw new UserError({ code: 'reused_server', message, fix: 'Stop it: `mutate` starts the servers itself.' });
  }
}
