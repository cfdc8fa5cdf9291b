// Where a server's probes find their orders, and leave their news.

/** Names the folder. */
export const SERVER_PROBE = 'PROVEWRIGHT_SERVER_MUTANT';

export const PROBE_FILES = { orders: 'orders.json', living: 'living', ended: 'ended' };
