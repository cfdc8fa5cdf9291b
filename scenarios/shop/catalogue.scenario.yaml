# yaml-language-server: $schema=../../schema/scenario.json
title: A product goes into the cart
steps:
  - goto: /
  - click: {role: button, name: Add to cart, within: {role: row, has_text: Sencha}}
  - expect_response: {method: POST, path: /api/cart, status: 201}
  - click: Cart
  - expect_url: /cart
  - expect: Total 8.00
  - expect: Your cart is empty
    visible: false
