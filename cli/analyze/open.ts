// What `analyze` and `plan` share: their options, and opening the folder that they were given.
import fs from 'node:fs';
import path from 'node:path';
import { InvalidArgumentError, Option, type Command as Parser } from 'commander';
import { UserError } from '../user-error';
import { PLATFORMS } from './analysis';
import { Project } from './project';

const FILES_TO_A_LINE = 500;

export function addProjectOptions(parser: Parser): Parser {
  return parser
    .argument('[dir]', "the app's source; the working folder by default")
    .addOption(
      new Option('--platform <name>', 'where it cannot be told, or the project has several').choices(PLATFORMS),
    )
    .option('--package <id>', "the app's package or bundle id", (id) => {
      if (/^[a-z][\w-]*(\.[\w-]+)+$/i.test(id)) return id;
      throw new InvalidArgumentError('An id looks like com.example.app.');
    });
}

export function openProject(dir = '.'): Promise<Project> {
  if (!fs.statSync(dir, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UserError({
      code: 'not_a_folder',
      file: dir,
      message: 'there is no such folder',
      fix: "Name the folder that holds the app's source.",
    });
  }
  return Project.open(path.resolve(dir), (done, all) => {
    if (done > 0 && done % FILES_TO_A_LINE === 0) console.error(`Read ${done} of ${all} files`);
  });
}
