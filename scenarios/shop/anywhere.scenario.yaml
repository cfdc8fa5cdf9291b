# yaml-language-server: $schema=../../schema/scenario.json
title: A mug is bought in a browser and on both phones
platforms: [web, android, ios]
steps:
  - goto: /
  - tap: {role: button, name: Add to cart, within: {role: row, has_text: Mug}}
  - expect: Added Mug
  - tap: Cart
  - expect: Total 12.50
  - fill: Card number
    value: 4242 4242 4242 4242
  - tap: Pay
  - expect: Paid 12.50
  - expect: {test_id: order-number}
    matches: ^INV-\d+$
