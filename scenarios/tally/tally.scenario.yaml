# A command-line program. Run with `npx playwright test --project=exec`, or with `npx provewright exec --all`.
title: tally
scenarios:
  - id: counts-an-unended-line
    exec:
      argv: [node, $PROJECT/scenarios/tally/tally.mjs, poem.txt]
      files: {poem.txt: "a\nb"}
      expect: {exit_code: 0, stdout: "2 poem.txt\n"}

  - id: counts-words
    title: "counts ${words} words on stdin"
    examples:
      - {text: '', words: 0}
      - {text: "tea  for\ttwo", words: 3}
    exec:
      argv: [node, $PROJECT/scenarios/tally/tally.mjs, --words, --json]
      stdin: ${text}
      expect:
        stdout_json: [{count: "${words}"}]

  - id: writes-a-report-and-counts-it
    exec:
      files: {a.txt: "1\n", b.txt: "1\n2\n"}
      runs:
        - argv: [node, $PROJECT/scenarios/tally/tally.mjs, --out, report.txt, a.txt, b.txt]
          expect:
            stdout: ''
            files: {report.txt: {lines: [1 a.txt, 2 b.txt]}}
        - argv: [node, $PROJECT/scenarios/tally/tally.mjs, report.txt]
          expect: {stdout: "2 report.txt\n"}

  - id: names-a-missing-file
    exec:
      argv: [node, $PROJECT/scenarios/tally/tally.mjs, nowhere.txt]
      expect: {exit_nonzero: true, stdout: '', stderr_contains: nowhere.txt}

  - id: parses
    command: [node, --check, scenarios/tally/tally.mjs]
