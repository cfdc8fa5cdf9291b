# yaml-language-server: $schema=../../schema/flow.json
params: [email, password]
steps:
  - goto: /sign-in
  - fill: Email
    value: ${email}
  - fill: Password
    value: ${password}
  - click: Continue
  - wait_url: /
