// Times two things in turns, so that a busy machine slows both alike.

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

/** Milliseconds that `playwright test` takes in a project. It must succeed, and print `expected`. */
export async function timeRun(project, args, expected) {
  const start = performance.now();
  const { exitCode, output } = await project.exec('playwright', ['test', ...args], { maxBuffer: 1e9 });
  if (exitCode !== 0 || !output.includes(expected)) throw new Error(`Expected "${expected}":\n${output.slice(-3000)}`);
  return performance.now() - start;
}

/** The median of each, and of each round's ratio. Who goes first alternates. */
export async function paired(rounds, ours, plain) {
  const times = [];
  for (let round = 0; round < rounds; round++) {
    times.push(round % 2 ? { ours: await ours(), plain: await plain() } : { plain: await plain(), ours: await ours() });
  }
  const of = (value) => median(times.map(value));
  return {
    ours: of(({ ours }) => ours),
    plain: of(({ plain }) => plain),
    ratio: of(({ ours, plain }) => ours / plain),
  };
}

export function ratioRow(name, { ours, plain, ratio }, most) {
  return {
    name,
    measured: `${ratio.toFixed(2)}x (${seconds(ours)} to ${seconds(plain)})`,
    target: `at most ${most}x`,
    met: ratio <= most,
  };
}

export function seconds(milliseconds) {
  return `${(milliseconds / 1000).toFixed(2)} s`;
}
