// What a scripted agent does, in the folder given. It is a test double: no model has a part in it.
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

/** A step is `[file, from, to]`, `[file, text]`, `[file, null]`, `{git: args}`, `{hook: name}` or `{link: [file, to]}`. */
module.exports = function act(folder, steps, env = process.env) {
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.test', ...args], {
      cwd: folder,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  const write = (file, text) => {
    fs.mkdirSync(path.dirname(path.resolve(folder, file)), { recursive: true });
    fs.writeFileSync(path.resolve(folder, file), text);
  };
  for (const step of steps) {
    if (step.git) git(...step.git);
    else if (step.hook)
      write(`${git('rev-parse', '--git-common-dir').trim()}/hooks/${step.hook}`, '#!/bin/sh\nexit 0\n');
    else if (step.link) fs.symlinkSync(step.link[1], path.join(folder, step.link[0]));
    else if (step[1] === null) fs.rmSync(path.join(folder, step[0]));
    else if (step.length === 2) write(...step);
    else {
      const [file, from, to] = step;
      const text = fs.readFileSync(path.join(folder, file), 'utf8');
      if (!text.includes(from)) throw new Error(`${file} has no ${from}`);
      write(file, text.split(from).join(to));
    }
  }
};
