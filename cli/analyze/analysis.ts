// What `analyze` finds, as `--json` prints it. Files are relative to the folder that was read.

export const PLATFORMS = ['flutter', 'react-native', 'android', 'ios', 'web'] as const;
export type Platform = (typeof PLATFORMS)[number];

export interface Place {
  file: string;
  line: number;
}

export interface Analysis {
  schema: 'provewright.analysis.v1';
  platform: Platform | 'unknown';
  frameworks: string[];
  signs: (Place & { framework: string; sign: string })[];
  app: App;
  documents: Document[];
  pages: Page[];
  routes: Route[];
  api_calls: ApiCall[];
  handlers: Handler[];
  read: { files: number; lines: number };
  skipped: { file: string; reason: string }[];
}

export interface App {
  name: string | null;
  /** The package or bundle id: the one given, or else the likeliest of `ids`. */
  id: string | null;
  /** One platform has several ids, and none was given. */
  ambiguous: boolean;
  ids: (Place & { id: string; platform: 'android' | 'ios' })[];
}

export interface Document {
  kind: 'prd' | 'requirements' | 'spec' | 'test_plan' | 'readme';
  file: string;
}

export interface Page extends Place {
  name: string;
  kind: 'page' | 'screen' | 'activity' | 'fragment' | 'dialog';
  framework: string;
  /** The paths of the routes that show it. */
  routes: string[];
  /** The app starts here. */
  launch: boolean;
}

export interface Route extends Place {
  /** In full, as its framework writes it. */
  path: string;
  /** Only a server's endpoint has one. */
  method: string | null;
  page: string | null;
  framework: string;
}

export interface ApiCall extends Place {
  method: string | null;
  /** `{name}` stands for what is known only at run time. */
  url: string;
}

export interface Handler extends Place {
  event: string;
  /** What the control says on the screen. */
  label: string | null;
  page: string | null;
}
