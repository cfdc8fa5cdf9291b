# One set of scenarios for every implementation: each project's baseURL names one.
before:
  - goto: ./
  - {run: add.flow.yaml, with: {todo: Buy milk}}
  - {run: add.flow.yaml, with: {todo: Walk the dog}}
scenarios:
  - title: New todos are listed in order, and survive a reload
    steps:
      - expect: What needs to be done?
        value: ''
      - {run: add.flow.yaml, with: {todo: '  우유 사기  '}}
      - reload
      - expect: {css: '#todo-list li'}
        text: [Buy milk, Walk the dog, 우유 사기]
      - expect: 3 items left

  - title: A completed todo moves between the filters, and can be cleared
    steps:
      - check: {role: checkbox, within: {role: listitem, has_text: Buy milk}}
      - expect: {css: '#todo-count'}
        text: 1 item left
      - click: Active
      - expect_url: '#/active'
      - expect: Buy milk
        visible: false
      - click: Completed
      - expect: {css: '#todo-list li'}
        text: [Buy milk]
      - back
      - expect: Walk the dog
      - click: Clear completed (1)
      - click: All
      - expect: {css: '#todo-list li'}
        text: [Walk the dog]

  - title: A todo is edited, then removed
    steps:
      - dblclick: Buy milk
      - fill: {role: textbox, within: {role: listitem}}
        value: Buy tea
      - press: Enter
      - hover: Buy tea
      - click: {role: button, within: {role: listitem, has_text: Buy tea}}
      - expect: Buy tea
        visible: false
      - expect: 1 item left
