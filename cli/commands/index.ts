// Every command, in the order of the help. Each is the default export of the file of its name in this folder.
export const COMMANDS: Record<string, string> = {
  init: 'wire up a project, with a first scenario',
  doctor: 'say what is missing, and how to get it',
  check: 'find the mistakes in scenarios and flows',
  compile: 'write the specs and step maps, and say where',
  report: 'open the report of the last run, or with --check exit by its verdict',
  exec: 'run exec and command cases, without starting Playwright',
  heal: 'give drifted steps their new targets, where a replay bears them out',
  loop: 'run, classify, fix and verify, on a branch of its own',
  verify: 'run the build, tests, lint and scenarios, and report whether the work is done',
  affected: 'list or run the scenarios that a diff can touch',
  mutate: 'plant small bugs in a copy of the product, and report those that no scenario notices',
  record: "record a scenario with Playwright's codegen",
  import: 'convert recordings and files of other formats to scenarios',
  discover: 'follow the links of a site, and write a baseline of its pages',
  analyze: "read an app's source: its platform, documents, pages, routes, API calls and handlers",
};
