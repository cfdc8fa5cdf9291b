// Why a step failed, in terms that every driver shares and the classifier reads.

export type FailureCode =
  // The target
  | 'absent'
  | 'hidden'
  | 'disabled'
  | 'covered'
  | 'unstable'
  | 'several'
  | 'wrong_element'
  | 'no_option'
  // What the product did
  | 'mismatch'
  | 'no_effect'
  | 'blank_page'
  | 'http_status'
  | 'app_crashed'
  // What the run stands on
  | 'network'
  | 'load_timeout'
  | 'page_crashed'
  | 'closed'
  | 'no_browser'
  | 'no_device'
  | 'session_lost'
  | 'missing_setting'
  // The test
  | 'invalid'
  | 'no_baseline'
  | 'test_timeout'
  | 'thrown';

export interface FailureFacts {
  expected?: string;
  received?: string;
  /** More to read, below the message. */
  detail?: string;
  status?: number;
  url?: string;
}

export class StepError extends Error {
  constructor(
    readonly code: FailureCode,
    message: string,
    readonly facts: FailureFacts = {},
  ) {
    super(message);
  }
}
