import type { Request } from '@playwright/test';

/** The requests that a scenario's `mock` has answered. Their failures are the test's own doing. */
export const mockedRequests = new WeakSet<Request>();
