// `provewright init`
import type { Command } from '../command';
import { UserError } from '../user-error';

export default {
  run() {
    throw new UserError({ code: 'not_built', message: '`init` is not built yet' });
  },
} satisfies Command;
