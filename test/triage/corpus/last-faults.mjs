export const LAST_FAULTS = [];
