// The outcome table: each way in which a case can fail, and who is then at fault.
import type { FailureClass } from '../../classes';
import { StepError, type FailureCode, type FailureFacts } from '../../steps/step-error';

const RULES = {
  'exec-mismatch': ['product_defect', 'mismatch'],
  'exec-hang': ['product_defect', 'load_timeout'],
  'exec-output-cap': ['product_defect', 'mismatch'],
  'exec-product-compile-error': ['product_defect', 'thrown'],
  'exec-server-died': ['product_defect', 'closed'],
  'exec-server-not-ready': ['product_defect', 'load_timeout'],
  'exec-no-answer': ['product_defect', 'closed'],
  'exec-test-compile-error': ['test_defect', 'invalid'],
  'exec-refused': ['test_defect', 'invalid'],
  'exec-missing-path': ['test_defect', 'invalid'],
  'exec-never-listens': ['test_defect', 'invalid'],
  'exec-invalid-case': ['test_defect', 'invalid'],
  'exec-missing-tool': ['environment', 'missing_setting'],
  'exec-missing-setting': ['environment', 'missing_setting'],
  'exec-machine': ['environment', 'thrown'],
  'exec-build-failed': ['unknown', 'thrown'],
  'exec-stopped': ['unknown', 'test_timeout'],
} as const satisfies Record<string, [FailureClass, FailureCode]>;

export type CaseRule = keyof typeof RULES;

export class CaseError extends StepError {
  readonly class: FailureClass;

  constructor(
    readonly rule: CaseRule,
    message: string,
    facts?: FailureFacts,
    code: FailureCode = RULES[rule][1],
  ) {
    super(code, message, facts);
    this.class = RULES[rule][0];
  }
}

/** For errors of the parts that browser steps use too, and of the machine. */
export function asCaseError(error: unknown): CaseError {
  if (error instanceof CaseError) return error;
  if (error instanceof StepError) {
    const rules: Partial<Record<FailureCode, CaseRule>> = {
      missing_setting: 'exec-missing-setting',
      invalid: 'exec-invalid-case',
    };
    return new CaseError(rules[error.code] ?? 'exec-mismatch', error.message, error.facts, error.code);
  }
  const { message = String(error), syscall } = Object(error) as Partial<NodeJS.ErrnoException>;
  // Without a system call, Node has refused a value of the case's, such as a header with a line break.
  return new CaseError(syscall ? 'exec-machine' : 'exec-invalid-case', message);
}
