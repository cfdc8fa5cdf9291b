// The report of `provewright verify`, and the rules by which evidence gives a status. Pure.

export const CHECKS = ['build', 'test', 'lint', 'scenarios'] as const;
export const EXIT_CODES = { DONE: 0, DONE_WITH_CONCERNS: 0, BLOCKED: 1, NEEDS_CONTEXT: 2 } as const;

export type CheckName = (typeof CHECKS)[number];

export interface Evidence {
  command: string;
  /** Null where it did not start, or was killed. */
  exit_code: number | null;
  output_snippet: string;
}

/** What one check came to. */
export interface Check {
  evidence: Evidence;
  /** Why it did not pass. */
  error?: string;
  concerns?: string[];
  /** There was nothing for it to check, so it is no evidence either way. */
  isEmpty?: boolean;
}

export interface Findings {
  checks: Partial<Record<CheckName, Check>>;
  /** Files that differ from the last commit. */
  changes: string[];
  /** What kept the checks from running. */
  error?: string;
}

export interface VerifyReport {
  schema: 'provewright.verify.v1';
  status: keyof typeof EXIT_CODES;
  summary: string;
  evidence: Partial<Record<CheckName, Evidence>>;
  changes: string[];
  attempts: number;
  concerns?: string[];
  error?: string;
  tried?: string[];
  changes_so_far?: string[];
  needs?: string[];
  questions?: string[];
}

export function verifyReport({ checks, changes, error }: Findings, attempts = 1): VerifyReport {
  const ran = CHECKS.flatMap((name) => (checks[name] ? { name, ...checks[name] } : []));
  const evidence = Object.fromEntries(ran.map((check) => [check.name, check.evidence]));
  const report = (status: VerifyReport['status'], summary: string, more: Partial<VerifyReport>): VerifyReport => ({
    schema: 'provewright.verify.v1',
    status,
    summary: summary.replace(/\s+/g, ' '),
    evidence,
    changes,
    attempts,
    ...more,
  });
  const concerns = ran.flatMap((check) => check.concerns ?? []);
  const noted = () => (concerns.length > 0 ? { concerns } : {});

  const failed = ran.filter((check) => check.error !== undefined || (check.evidence.exit_code !== 0 && !check.isEmpty));
  if (error !== undefined || failed.length > 0) {
    const errors = [error ?? [], failed.map((check) => `${check.name}: ${check.error ?? 'it failed'}`)].flat();
    return report('BLOCKED', errors.map((text) => text.split('\n')[0]).join('; '), {
      ...noted(),
      error: errors.join('\n'),
      tried: ran.map((check) => `${check.evidence.command} (exit code ${check.evidence.exit_code ?? 'none'})`),
      changes_so_far: changes,
    });
  }

  const passed = ran.filter(({ isEmpty }) => !isEmpty).map(({ name }) => name);
  if (passed.length === 0) {
    return report(
      'NEEDS_CONTEXT',
      'there is nothing to verify with: no build, test or lint command, and no scenario that runs',
      {
        ...noted(),
        needs: [
          'a `build`, `test` or `lint` script in package.json, or the `verify` option of withProvewright',
          'or a *.scenario.yaml file with a scenario that is neither manual nor skipped',
        ],
        questions: ['Which command tests this project?', 'What should a user see or get when the change works?'],
      },
    );
  }
  if (!passed.includes('test') && !passed.includes('scenarios')) {
    concerns.push('no test command and no scenario ran, so nothing has checked what the product does');
  }
  const summary = `${passed.join(', ')} passed`;
  if (concerns.length === 0) return report('DONE', summary, {});
  const others = concerns.length > 1 ? ` (and ${concerns.length - 1} more)` : '';
  return report('DONE_WITH_CONCERNS', `${summary}; ${concerns[0]}${others}`, { concerns });
}
