params: [todo]
steps:
  - fill: What needs to be done?
    value: ${todo}
  - press: Enter
    in: What needs to be done?
