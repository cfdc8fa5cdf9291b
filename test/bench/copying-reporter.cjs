// Hands our reporter COPIES copies of each test that really ran. The copies are doubles with their own titles,
// errors, steps and attachments; running 20,000 browser tests would take over an hour.
const fs = require('node:fs');
const Reporter = require(require.resolve('provewright/reporter', { paths: [process.cwd()] }));

const copyStep = ({ title, category, error, location, steps }) => ({
  title,
  category,
  error: error && { ...error },
  location: { ...location },
  steps: steps.map(copyStep),
});

const copyResult = ({ status, errors, steps, attachments }) => ({
  status,
  errors: structuredClone(errors),
  steps: steps.map(copyStep),
  attachments: attachments.map((attachment) => ({
    ...attachment,
    body: attachment.body && Buffer.from(attachment.body),
  })),
});

function copyTest(test, copy) {
  const titles = [...test.titlePath(), String(copy)];
  return Object.assign(Object.create(test), { titlePath: () => titles, results: test.results.map(copyResult) });
}

module.exports = class {
  onBegin(config, suite) {
    Object.assign(this, { config, suite });
  }

  async onEnd(result) {
    const copies = Array.from({ length: Number(process.env.COPIES) }, (_, copy) =>
      this.suite.allTests().map((test) => copyTest(test, copy)),
    );
    const reporter = new Reporter();
    const start = performance.now();
    reporter.onBegin(this.config, { allTests: () => copies.flat() });
    await reporter.onEnd(result);
    fs.writeFileSync('seconds', ((performance.now() - start) / 1000).toFixed(1));
  }
};
