# yaml-language-server: $schema=../../schema/scenario.json
spec: specs/acceptance.md
intent_source: acceptance
before:
  - request: {method: POST, path: /api/cart, json: {id: mug}}
scenarios:
  - id: pay-by-card
    title: A shopper pays by card
    tags: [smoke]
    steps:
      - request: {method: POST, path: /api/cart, json: {id: teapot}}
      - goto: /cart
      - click: {role: button, name: Remove, within: {role: row, has_text: Teapot}}
      - expect: Total 12.50
        ac: AC-1
      - fill: Card number
        value: 4242 4242 4242 4242
      - click: Pay
      - expect: {role: status}
        text: Paid 12.50
        ac: AC-1

  - title: The card number "${card}" is refused
    examples:
      - {card: 4242}
      - {card: not a number}
    steps:
      - goto: /cart
      - fill: Card number
        value: ${card}
      - click: Pay
      - expect: A card number has 16 digits
        ac: AC-2
      - expect: {role: row, has_text: Mug}
        ac: AC-2

  - title: A paid order is listed
    as: shopper
    steps:
      - goto: /cart
      - fill: Card number
        value: 4242 4242 4242 4242
      - click: Pay
      - capture: {test_id: order-number}
        as: order
      - click: Orders
      - expect: {role: cell, column: Paid, within: {role: row, has_text: "${order}"}}
        text: 12.50
        ac: AC-3
