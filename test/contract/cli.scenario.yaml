# What docs/cli.md promises of every command, in Provewright's own format. Each case starts in an empty folder.
scenarios:
  - id: an-unknown-command-is-a-usage-error
    exec:
      argv: [node, "${vars.cli}", chek]
      expect: {exit_code: 2, stdout: "", stderr_contains: ["[usage]", Did you mean check?]}

  - id: an-error-is-one-json-document-with-no-stack
    examples:
      - {command: compile, code: no_config}
      - {command: heal, code: no_config}
      - {command: mutate, code: nothing_to_mutate}
      - {command: report, code: report_missing}
    exec:
      argv: [node, "${vars.cli}", "${command}", --json]
      files: {package.json: "{}"}
      expect: {exit_code: 2, stdout_json: {error: {code: "${code}"}}, stderr_not_contains: "    at "}

  - id: check-names-the-place-cause-and-remedy
    exec:
      files: {package.json: "{}", a.scenario.yaml: "steps:\n  - clik: Pay\n"}
      runs:
        - argv: [node, "${vars.cli}", check]
          expect: {exit_code: 1, stdout_contains: ["a.scenario.yaml:2:5", unknown step `clik`, Did you mean `click`?]}
        - argv: [node, "${vars.cli}", check, --format, json]
          expect: {exit_code: 1, stdout_json: {ok: false, problems: [{file: a.scenario.yaml, line: 2, column: 5}]}}

  - id: check-reads-a-file-as-windows-saves-it
    exec:
      argv: [node, "${vars.cli}", check, --json]
      files: {package.json: "{}", a.scenario.yaml: "\uFEFFsteps:\r\n  - click: Pay\r\n"}
      expect: {exit_code: 0, stdout_json: {ok: true, scenarios: 1}}

  - id: finding-nothing-is-no-pass
    examples: [{command: check}, {command: verify}]
    exec:
      argv: [node, "${vars.cli}", "${command}"]
      files: {package.json: "{}"}
      expect: {exit_code: 2}

  - id: exec-exits-by-the-outcome
    examples:
      - {program: node, wanted: "1", exit: 0}
      - {program: node, wanted: "2", exit: 1}
      - {program: rm, wanted: "1", exit: 2}
    exec:
      argv: [node, "${vars.cli}", exec, --all]
      files:
        package.json: "{}"
        a.scenario.yaml: |
          exec: {argv: [${program}, -p, "1"], expect: {stdout_lines: ["${wanted}"]}}
      expect: {exit_code: "${exit}"}

  - id: verify-is-done-only-when-its-commands-pass
    examples:
      - {code: 0, status: DONE, exit: 0}
      - {code: 3, status: BLOCKED, exit: 1}
    exec:
      argv: [node, "${vars.cli}", verify, --json]
      files:
        package.json: '{"scripts": {"test": "exit ${code}"}}'
      expect: {exit_code: "${exit}", stdout_json: {status: "${status}", evidence: {test: {exit_code: "${code}"}}}}

  - id: coverage-fails-on-a-gap-only-when-required
    exec:
      files:
        package.json: "{}"
        specs/till/acceptance.md: "- AC-1: Given a cart, when it is paid, then the till says \"Paid\".\n"
      runs:
        - argv: [node, "${vars.cli}", coverage, till, --json]
          expect: {exit_code: 0, stdout_json: {criteria: [{id: AC-1, status: uncovered}]}}
        - argv: [node, "${vars.cli}", coverage, till, --require]
          expect: {exit_code: 1}
