// `provewright check`
import type { Command } from '../command';
import { UserError } from '../user-error';

export default {
  run() {
    throw new UserError({ code: 'not_built', message: '`check` is not built yet' });
  },
} satisfies Command;
