// The attachments that go with a record. Playwright's reports hide a name that starts with an underscore.

export const SCREENSHOT_ATTACHMENT = '_provewright-screenshot';

/** How a shard hands its memory to merge-reports. */
export const MEMORY_ATTACHMENT = '_provewright-memory';
